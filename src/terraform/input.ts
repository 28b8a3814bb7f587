import { createReadStream, readFileSync, statSync } from 'node:fs';
import { type DataMap, isMap } from '../base/data.js';
import { fail } from '../diagnostics/diagnostic.js';
import { parseExactJson } from '../yaml/exact-json.js';

/** The most that a plan, state or list of outputs may hold: some 200,000 ordinary resources. */
const MAX_INPUT_BYTES = 256 * 1024 * 1024;
const MAX_DEPTH = 200;

/** What the reader expects, for messages. They never quote the input, which holds secrets in clear. */
export interface InputOrigin {
  readonly file?: string;
  /** The command that makes the right input. */
  readonly remedy: string;
}

/** The bytes of a file or pipe; `-` is standard input. */
export async function readInput(path: string): Promise<Uint8Array> {
  const file = inputFile(path);
  try {
    const stats = file === undefined ? undefined : statSync(file);
    if (stats?.isFile()) {
      refuseLargeInput(stats.size, file);
      return readFileSync(path);
    }
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of file === undefined ? process.stdin : createReadStream(file)) {
      size += chunk.length;
      refuseLargeInput(size, file);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (caught) {
    const { code } = caught as NodeJS.ErrnoException;
    if (code === undefined) throw caught;
    const cause = code === 'ENOENT' ? 'there is no such file' : code === 'EISDIR' ? 'it is a folder' : code;
    return fail('unreadable', `cannot read ${path}: ${cause}`, {
      hint: 'Give the path of a JSON file, or - for standard input.',
    });
  }
}

/** The `file` of diagnostics about what `readInput` read. */
export function inputFile(path: string): string | undefined {
  return path === '-' ? undefined : path;
}

function refuseLargeInput(size: number, file: string | undefined): void {
  if (size <= MAX_INPUT_BYTES) return;
  fail('terraform-input-too-large', `the input is larger than the limit of ${MAX_INPUT_BYTES / 1024 / 1024} MiB`, {
    file,
    hint: 'Split the configuration, or plan part of it with -target.',
  });
}

/** For work that walks values. A summary does not, and is spared the cost. */
export function refuseDeepNesting(value: unknown, file: string | undefined, depth = 0): void {
  if (typeof value !== 'object' || value === null) return;
  if (depth === MAX_DEPTH) {
    fail('terraform-input-too-large', `the input nests more than ${MAX_DEPTH} levels deep`, {
      file,
      hint: 'Check that the file is as Terraform wrote it.',
    });
  }
  for (const part of Object.values(value)) refuseDeepNesting(part, file, depth + 1);
}

/** Parses one of Terraform's JSON documents, and names what was given instead if it is none. */
export function parseDocument(input: string | Uint8Array, origin: InputOrigin): DataMap {
  refuseLargeInput(input.length, origin.file);
  const text = typeof input === 'string' ? input.replace(/^\uFEFF/, '') : decode(input, origin);
  let document: unknown;
  try {
    document = parseExactJson(text);
  } catch (caught) {
    if (!(caught instanceof SyntaxError)) throw caught;
    return refuseText(text.trim(), caught, origin);
  }
  if (!isMap(document)) return refuseInput('terraform-wrong-input', 'this JSON is not from Terraform', origin);
  if ('@level' in document && '@message' in document) return refuseLogStream(origin);
  return document;
}

export function refuseInput(code: string, message: string, { file, remedy }: InputOrigin, advice = ''): never {
  return fail(code, message, { file, hint: `${advice} ${remedy}`.trim() });
}

function decode(bytes: Uint8Array, origin: InputOrigin): string {
  // A saved plan is a zip archive.
  if (Buffer.from(bytes.subarray(0, 4)).toString('latin1') === 'PK\x03\x04') {
    refuseInput('terraform-binary-plan', 'this is a saved plan in its binary form, not JSON', origin);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const advice = 'Save it as UTF-8: in Windows PowerShell, > writes UTF-16.';
    return refuseInput('not-utf8', 'the input is not UTF-8 text', origin, advice);
  }
}

function refuseLogStream(origin: InputOrigin): never {
  return refuseInput('terraform-log-stream', 'this is the stream of log lines that "plan -json" prints', origin);
}

function refuseText(text: string, cause: SyntaxError, origin: InputOrigin): never {
  if (text === '') {
    refuseInput('terraform-empty-input', 'the input is empty', origin, 'The command that wrote it may have failed.');
  }
  if (/^\{\s*"@level"/.test(text)) refuseLogStream(origin);
  if (text.startsWith('[command]')) {
    const advice = 'Set "terraform_wrapper: false" (or "tofu_wrapper: false") on the set-up action.';
    refuseInput('terraform-not-json', "the JSON is mixed with the output of a CI action's wrapper", origin, advice);
  }
  if (!text.startsWith('{')) refuseInput('terraform-not-json', 'the input is not JSON', origin);
  // The parser's own message may quote the text, so only its position is used.
  const position = Number(/ at position (\d+)/.exec(cause.message)?.[1] ?? Number.NaN);
  if (cause.message.startsWith('Unexpected end') || position >= text.length) {
    const advice = 'The file was cut short, perhaps by a full disk or a limit on CI output.';
    refuseInput('terraform-truncated', 'the JSON is truncated: it ends before the document does', origin, advice);
  }
  const place = Number.isNaN(position) ? '' : ` near character ${position + 1}`;
  return refuseInput('terraform-not-json', `the input is not valid JSON${place}`, origin);
}

/** Terraform raises the major version of its JSON formats when a reader would misread them. */
export function checkFormatVersion(document: DataMap, origin: InputOrigin): string {
  const version = document.format_version;
  if (typeof version === 'string' && /^[01]\.\d+(?:\.\d+)?$/.test(version)) return version;
  const shown = /^\d[\d.]{0,9}$/.test(String(version)) ? `format version ${version}` : 'its format version';
  const problem = version === undefined ? 'the input has no format_version' : `${shown} is not supported`;
  return fail('terraform-format-version', problem, {
    file: origin.file,
    hint: 'Fleetwright reads format versions 0.x and 1.x. Upgrade it if Terraform has moved on.',
  });
}

import { FAILSAFE_SCHEMA, type LoadOptions, loadAll, type Schema, Type, YAMLException } from 'js-yaml';
import { fail, orNothing } from '../diagnostics/diagnostic.js';
import { formatNumber } from '../diagnostics/wording.js';
import { withEmptyItems } from './empty-items.js';
import { withGoBlanks } from './go-blanks.js';
import { readingNodesAsGo } from './go-nodes.js';
import { correctedListener, NO_BREAK_SPACE, refuseNoBreakSpace } from './listeners.js';
import { type ScalarMode, type ScalarReader, scalarReaders } from './scalars.js';

const MAX_YAML_DEPTH = 200;
/** How many values aliases may expand a file to. */
const MAX_EXPANDED_VALUES = 2_000_000;

export function schemaFor(read: ScalarReader): Schema {
  let last: unknown;
  // One implicit type for every plain scalar, so that each is read once.
  const plain = new Type('tag:fleetwright,2026:plain', {
    kind: 'scalar',
    resolve: (text: string) => {
      last = read(text);
      return last !== text;
    },
    construct: () => last,
  });
  const merge = new Type('tag:yaml.org,2002:merge', { kind: 'scalar', resolve: (text) => text === '<<' });
  const tagged = (name: string, construct: (text: string) => unknown): Type =>
    new Type(`tag:yaml.org,2002:${name}`, { kind: 'scalar', construct: (text) => construct(text ?? '') });
  return FAILSAFE_SCHEMA.extend({
    implicit: [plain, merge],
    explicit: [
      ...['null', 'bool', 'int', 'float'].map((name) => tagged(name, read)),
      tagged('timestamp', (text) => text),
      tagged('binary', (text) => Buffer.from(text, 'base64').toString()),
    ],
  });
}

const schemas = new Map(Object.entries(scalarReaders).map(([mode, read]) => [mode, schemaFor(read)]));

/**
 * Parses every document of a YAML stream; an empty one is `null`, so indexes match `locate`'s.
 * Throws a FleetwrightError that names the place, and never quotes the text.
 */
export function parseYaml(text: string, file: string | undefined, mode: ScalarMode = 'kustomize'): unknown[] {
  return loadDocuments(text, file, { schema: schemas.get(mode) });
}

/** The first document, as Go's YAMLToJSON reads it: YAML 1.1 by default, and the last of two equal keys wins. */
export function parseLenientYaml(text: string, file: string | undefined, mode: ScalarMode = 'kubernetes'): unknown {
  return loadAsGo(text, file, { schema: schemas.get(mode), json: true })[0] ?? null;
}

/** For a text that one of Go's readers will get. */
export function loadAsGo(text: string, file: string | undefined, options: LoadOptions): unknown[] {
  return withGoBlanks(text, file, readingNodesAsGo(file, options.listener), (listener) =>
    loadDocuments(text, file, { ...options, listener }),
  );
}

/** js-yaml within our limits, with its errors as diagnostics. */
export function loadDocuments(text: string, file: string | undefined, options: LoadOptions): unknown[] {
  let documents: unknown[];
  try {
    const listener = withEmptyItems(text, correctedListener(text, file, options.listener));
    const limited = { ...options, listener, maxDepth: MAX_YAML_DEPTH, maxTotalMergeKeys: MAX_EXPANDED_VALUES };
    documents = loadAll(withoutInnerMarks(text), null, limited);
  } catch (caught) {
    if (!(caught instanceof YAMLException)) throw caught;
    return refuse(caught, file);
  }
  if (text.includes('*') && text.includes('&')) refuseRunawayAliases(documents, file);
  return documents.map((document) => document ?? null);
}

/** Files joined with `---` keep their byte order marks, which kustomize accepts. A space for each keeps all offsets. */
function withoutInnerMarks(text: string): string {
  return text.includes('\ufeff') ? text.replace(/^(---.*)(\r?\n)\ufeff/gm, '$1 $2') : text;
}

function refuse({ reason, mark }: YAMLException, file: string | undefined): never {
  const place = { file, ...(mark && { line: mark.line + 1, column: mark.column + 1 }) };
  if (reason.startsWith('duplicated mapping key')) {
    fail('duplicate-key', 'this key appears twice in one map', { ...place, hint: 'Keep one of the two.' });
  }
  if (reason.startsWith('nesting exceeded')) {
    fail('yaml-too-deep', `YAML nests deeper than the limit of ${MAX_YAML_DEPTH} levels`, {
      ...place,
      hint: 'Flatten the document.',
    });
  }
  const written = mark?.buffer.slice(mark.position - mark.column).split(/[\r\n]/, 1)[0] ?? '';
  if (NO_BREAK_SPACE.test(written.slice(0, mark?.column + 2))) refuseNoBreakSpace(file, mark.line + 1, written);
  // The parser quotes the alias or tag it met, which may be an unquoted password that starts with * or !.
  const cause = reason.replace(/(alias|tag|tag handle) (?:"|!<).*/s, '$1');
  return fail('yaml-syntax', `not valid YAML: ${cause}`, {
    ...place,
    hint: 'Indent with spaces, and quote text that holds ": " or " #" or starts with a symbol.',
  });
}

function refuseRunawayAliases(documents: unknown[], file: string | undefined): void {
  const sizes = new Map<object, number>();
  const size = (value: unknown, depth: number): number => {
    if (typeof value !== 'object' || value === null) return 1;
    let total = sizes.get(value);
    if (total !== undefined) return total;
    // A value met again before it is finished contains itself.
    sizes.set(value, Infinity);
    total = depth > MAX_YAML_DEPTH ? Infinity : 1;
    for (const child of Object.values(value)) if (total < Infinity) total += size(child, depth + 1);
    sizes.set(value, total);
    return total;
  };
  if (size(documents, 0) <= MAX_EXPANDED_VALUES) return;
  fail('yaml-too-many-aliases', `aliases expand past the limit of ${formatNumber(MAX_EXPANDED_VALUES)} values`, {
    file,
    hint: 'Remove aliases that repeat each other or refer to their own anchor.',
  });
}

/** The documents of a text; none if it is not YAML, for callers to whom that fault is someone else's to report. */
export function documentsIn(text: string): unknown[] {
  return orNothing(() => parseYaml(text, undefined)) ?? [];
}

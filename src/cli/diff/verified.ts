import type { Command } from 'commander';
import type { Style } from '../../diagnostics/format.js';
import { count } from '../../diagnostics/wording.js';
import type { DiffReport } from '../../diff/model.js';
import type { DiffOptions } from '../../diff/open.js';
import type { VerifiedImage } from '../../diff/verify-images.js';
import type { Workspace } from '../../workspace/workspace.js';
import type { Context } from '../action.js';
import { CLUSTERS, type Column, columns, shortDigest } from '../images/format.js';
import { repeated, requestTimeoutOption } from '../options.js';
import { tally } from '../tally.js';

export interface VerifyCliOptions {
  readonly verifyImages?: boolean;
  readonly insecureRegistry?: readonly string[];
  readonly requestTimeout?: number;
  readonly maxSize: number;
}

interface Verified {
  readonly report: DiffReport;
  /** More fields for the JSON document. */
  readonly json?: { readonly verified: readonly VerifiedImage[] };
  /** Adds the table of answers to the report's text. */
  append(text: string | Iterable<string>): string | Iterable<string>;
  /** How much of `--max-size` that leaves. */
  readonly room: number;
}

const COLUMNS: readonly Column<VerifiedImage>[] = [
  ['NEW', ({ type, image }) => `${type} ${shortDigest(image)}`],
  ['STATUS', ({ status, resolved }) => (resolved ? `${status}: ${resolved}` : status)],
  ['PLATFORMS', ({ platforms }) => platforms?.join(', ')],
  CLUSTERS,
];

export function addVerifyOptions(command: Command): Command {
  return command
    .option('--verify-images', 'ask the registries whether each new image, chart and digest exists')
    .option(
      '--insecure-registry <host>',
      'with --verify-images, use plain HTTP for this registry (repeatable)',
      repeated,
    )
    .addOption(requestTimeoutOption());
}

/** A report with what the registries say, if `--verify-images` is given. */
export async function withVerified(
  compared: DiffReport,
  sides: { readonly base: Workspace; readonly head: Workspace },
  comparing: DiffOptions,
  { options, style, progress }: Context<VerifyCliOptions>,
): Promise<Verified> {
  if (!options.verifyImages) return { report: compared, append: (text) => text, room: options.maxSize };
  const { verified, ...report } = await (await import('../../diff/verify-images.js')).verifyImages(compared, sides, {
    ...comparing,
    insecureHosts: options.insecureRegistry,
    timeoutSeconds: options.requestTimeout,
    onProgress: (answered, asked) => progress.show(`Asking registries: ${answered} of ${asked}`),
  });
  const appendix =
    options.format === 'markdown'
      ? formatVerified(verified, 'markdown', options.maxSize / 5)
      : formatVerified(verified, style);
  const append: Verified['append'] = (text) => [...(typeof text === 'string' ? [text] : text), appendix];
  return { report, json: { verified }, append, room: options.maxSize - Buffer.byteLength(appendix) };
}

/** Rows past `maxBytes` are left out, and those that were found come last. */
function formatVerified(verified: readonly VerifiedImage[], style: Style | 'markdown', maxBytes = Infinity): string {
  const counts = tally(
    verified.map(({ status }) => status),
    ['missing', 'unseen', 'found'],
  );
  const title = `\nAsked the registries for ${count(verified.length, 'new version')}${counts && `: ${counts}`}.\n`;
  for (let shown = verified.length; shown > 0; shown = Math.floor(shown / 2)) {
    const rest = shown < verified.length ? `\n${verified.length - shown} more are in the JSON report.\n` : '';
    const text = `${title}\n${columns(verified.slice(0, shown), COLUMNS, style)}${rest}`;
    if (Buffer.byteLength(text) <= maxBytes) return text;
  }
  return title;
}

import { join } from 'node:path';
import { printableLine } from '../diagnostics/wording.js';

/** What a dry run would do to the files of an output folder, a line for each. */
export function dryRunLines(changed: readonly { action: string; path: string }[], folder: string): string[] {
  return changed.map(({ action, path }) => `would be ${action}: ${printableLine(join(folder, path))}\n`);
}

import pLimit from 'p-limit';
import { remember } from '../base/remember.js';
import { diagnosticsOf } from '../diagnostics/diagnostic.js';
import { runProgram } from '../tools/run.js';
import type { Lookup, LookupFailure, OnePasswordOrigin } from './model.js';

const PARALLEL_READS = 4;
/** What `op` says when the fault is not one reference's, so that every other read would meet it too. */
const OUTAGE =
  /signed in|sign ?in|no accounts? |authoriz|authenticat|session|too many requests|rate.limit|dial tcp|connection re/i;

/**
 * Reads from 1Password with one `op read` for each reference. `op inject` takes a template on standard input only
 * from a true pipe, which Node cannot give it, and fails as a whole on one bad reference.
 */
export function onePasswordStore(timeoutSeconds: number): (origin: OnePasswordOrigin) => Promise<Lookup> {
  const limit = pLimit(PARALLEL_READS);
  const reads = new Map<string, Promise<Lookup>>();
  let outage: LookupFailure | undefined;
  let first: Promise<Lookup> | undefined;

  async function read(ref: string): Promise<Lookup> {
    if (outage) return outage;
    try {
      const { ok, stdout, stderr } = await runProgram('op', ['read', '-n', ref], { timeoutSeconds });
      if (ok) return textOf(stdout);
      const reason = stderr.trim().replace(/^\[ERROR\] [\d/]+ [\d:]+ /, '') || 'op ended without saying why';
      // Names may hold any of those words, so they are left out of the match.
      if (!OUTAGE.test(reason.replaceAll(/op:\/\/\S+|"[^"]*"|'[^' ]*'/g, ''))) {
        return { reason, hint: 'Check the reference, and that this account may read its vault.' };
      }
      outage = { reason, hint: 'Run "op signin" or set OP_SERVICE_ACCOUNT_TOKEN, and check its hourly quota.' };
    } catch (caught) {
      const [{ message = '', hint = '' } = {}] = diagnosticsOf(caught);
      outage = { reason: message, hint };
    }
    return outage;
  }

  return ({ ref }) => {
    // The first read goes alone, so that the desktop app asks to be unlocked only once.
    const lookup = remember(reads, ref, () => (first ? first.then(() => limit(read, ref)) : read(ref)));
    first ??= lookup;
    return lookup;
  };
}

function textOf(bytes: Buffer): Lookup {
  const value = bytes.toString();
  if (Buffer.from(value).equals(bytes)) return { value };
  return { reason: 'it is not UTF-8 text', hint: 'Store it encoded as base64.' };
}

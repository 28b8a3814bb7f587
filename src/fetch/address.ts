import { isLoopback } from '../base/http-proxy.js';
import { printableUrl } from '../base/url.js';
import { fail } from '../diagnostics/diagnostic.js';

const SCP_LIKE = /^\w[\w.-]*@\w[\w.-]*:(?!:)/;

/** The protocol by which an address may be fetched. Any other could read local files, run programs or be overheard. */
export function protocolOf(address: string): 'https' | 'http' | 'ssh' {
  if (SCP_LIKE.test(address)) return 'ssh';
  const url = /^[a-z]+:\/\/[^\s\\]+$/.test(address) && URL.canParse(address) ? new URL(address) : undefined;
  if (url?.protocol === 'https:') return 'https';
  if (url?.protocol === 'ssh:') return 'ssh';
  return url?.protocol === 'http:' && isLoopback(url.host) ? 'http' : refuseAddress(address);
}

export function refuseAddress(address: string): never {
  return fail('fetch-refused', `${printableUrl(address)} is not an address that may be fetched`, {
    hint: 'Only https, ssh, oci and http to this machine are. Give a local copy with --source.',
  });
}

/** The server answered, and has no such revision. Unlike a server that we cannot reach, that stops Flux too. */
export function refuseRef(address: string, ref: string): never {
  return fail('unknown-ref', `${printableUrl(address)} has no ${ref}`, { hint: 'Correct the ref, or push it.' });
}

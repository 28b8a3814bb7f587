/** `[host[:port]/]path[:tag][@algorithm:hex]`, in the user's own spelling. */
export interface ImageReference {
  readonly host?: string;
  readonly path: string;
  readonly tag?: string;
  readonly digest?: string;
}

/** A repository in the one spelling that is compared and queried. */
export interface Repository {
  readonly host: string;
  readonly path: string;
}

export const DOCKER_HUB = 'docker.io';

const MAX_NAME_LENGTH = 255;
const HOST = /^(?:[a-z\d](?:[a-z\d.-]*[a-z\d])?|\[[a-f\d:]+\])(?::\d{1,5})?$/i;
const PATH_PART = /^[a-z\d]+(?:(?:\.|__?|-+)[a-z\d]+)*$/;
const TAG = /^[\w.-]{1,128}$/;
const DIGEST =
  /^(?:sha256:[a-f\d]{64}|sha512:[a-f\d]{128}|(?!sha(?:256|512):)[a-z\d]+(?:[+._-][a-z\d]+)*:[a-f\d]{32,})$/;

/** The parts of a reference, or undefined for text that is not one, such as text with `${…}` or `{{…}}`. */
export function parseReference(text: string): ImageReference | undefined {
  const reference = splitReference(text);
  return faultOf(reference) === undefined ? reference : undefined;
}

/** Why `text` is not a reference, or undefined if it is one. */
export function referenceFault(text: string): string | undefined {
  return hasPlaceholder(text) ? 'it holds a variable' : faultOf(splitReference(text));
}

export function formatReference({ host, path, tag, digest }: ImageReference): string {
  return `${host ? `${host}/` : ''}${path}${tag ? `:${tag}` : ''}${digest ? `@${digest}` : ''}`;
}

/** The host and path, as written. */
export function imageName({ host, path }: ImageReference): string {
  return formatReference({ host, path });
}

export function normalizeHost(host: string | undefined): string {
  const lower = host?.toLowerCase() ?? DOCKER_HUB;
  return lower === 'index.docker.io' || lower === 'registry-1.docker.io' ? DOCKER_HUB : lower;
}

/** `nginx`, `docker.io/nginx` and `index.docker.io/library/nginx` give the same repository. */
export function repositoryOf(reference: ImageReference): Repository {
  const host = normalizeHost(reference.host);
  const isOfficial = host === DOCKER_HUB && !reference.path.includes('/');
  return { host, path: isOfficial ? `library/${reference.path}` : reference.path };
}

/** The normalised host and path, to compare or to key a map by. */
export function repositoryKey(reference: ImageReference): string {
  return imageName(repositoryOf(reference));
}

export function isTag(text: string): boolean {
  return TAG.test(text);
}

export function isDigest(text: string): boolean {
  return DIGEST.test(text);
}

/** Whether Flux, Helm or a ResourceSet has yet to fill in part of `text`. */
export function hasPlaceholder(text: string): boolean {
  return text.includes('${') || text.includes('{{') || text.includes('<<');
}

function splitReference(text: string): ImageReference {
  const at = text.indexOf('@');
  const tagged = at < 0 ? text : text.slice(0, at);
  const colon = tagged.lastIndexOf(':');
  const hasTag = colon > tagged.lastIndexOf('/');
  const name = hasTag ? tagged.slice(0, colon) : tagged;
  const first = name.slice(0, Math.max(0, name.indexOf('/')));
  const hasHost = first === 'localhost' || /[.:]/.test(first);
  return {
    ...(hasHost && { host: first }),
    path: hasHost ? name.slice(first.length + 1) : name,
    ...(hasTag && { tag: tagged.slice(colon + 1) }),
    ...(at >= 0 && { digest: text.slice(at + 1) }),
  };
}

function faultOf({ host, path, tag, digest }: ImageReference): string | undefined {
  if (path === '') return 'it has no name';
  if (path.length + (host?.length ?? 0) > MAX_NAME_LENGTH) return `its name is over ${MAX_NAME_LENGTH} characters`;
  if (host !== undefined && !HOST.test(host)) return 'its host is not a host name with an optional port';
  if (!path.split('/').every((part) => PATH_PART.test(part))) {
    return 'its path must be lower-case letters and digits, joined by "/", ".", "_" or "-"';
  }
  if (tag !== undefined && !isTag(tag)) return 'its tag must be 1 to 128 letters, digits, "_", "." or "-"';
  if (digest !== undefined && !isDigest(digest)) return 'its digest must be like "sha256:" and 64 hex digits';
  return undefined;
}

/** JSON that comes from a cluster, where anyone may have edited it; undefined if it does not parse. */
export function storedJson(text: string | undefined): unknown {
  try {
    return JSON.parse(text ?? '');
  } catch {
    return undefined;
  }
}

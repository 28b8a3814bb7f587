/** What a local copy may stand in for: a source as `KIND/NAMESPACE/NAME`, or a URL. */
export const SOURCE_KEY =
  /^(?:(?:GitRepository|OCIRepository|Bucket|ExternalArtifact)\/[^/=]+\/[^/=]+|(?:[a-z+]+:\/\/|git@|[\w-]+(?:\.[\w-]+)+\/)\S+)$/;

export function isUrlKey(key: string): boolean {
  return !/^[A-Z]\w+\//.test(key);
}

/** The same for a repository's HTTPS, SSH and scp-like addresses. */
export function repositoryId(url: string): string {
  const address = url.replace(/^(?:\w+:\/\/)?(?:[^@/]*@)?([^:/]*)(?::\d+\/|:\/?|\/)/, '$1/');
  return address.replace(/(?:\.git)?(?<!\/)\/*$/, '').toLowerCase();
}

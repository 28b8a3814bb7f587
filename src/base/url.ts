import querystring from 'node:querystring';

export function withoutLogin(url: string): string {
  return url.replace(/\/\/[^/]*@/, '//');
}

/** A URL as it may be printed: without its login, or the value of a parameter that could be a token. */
export function printableUrl(url: string): string {
  return withoutLogin(url).replace(/([?&][\w-]*(?:token|key|sig|secret|password|credential)[\w-]*=)[^&]*/gi, '$1***');
}

/** A URL, and apart from it the login that was written in it. */
export function splitLogin(address: string): { url: URL; login?: { username: string; password: string } } {
  const url = new URL(address);
  const [username, password] = [querystring.unescape(url.username), querystring.unescape(url.password)];
  Object.assign(url, { username: '', password: '' });
  return { url, login: username ? { username, password } : undefined };
}

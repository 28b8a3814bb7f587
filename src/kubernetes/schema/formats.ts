const BASE64 = /^[A-Za-z0-9+/]*={0,2}$/;
export const DATE_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/i;

export function isBase64(text: string): boolean {
  const digits = text.replace(/[\r\n]/g, '');
  return digits.length % 4 === 0 && BASE64.test(digits);
}

/** The server allows leading zeros here, and tells the two families apart only by a dot or a colon. */
export function isAddress(text: string, format: 'ipv4' | 'ipv6'): boolean {
  const { isIP } = require('node:net') as typeof import('node:net');
  return isIP(text.replace(/\b0+(?=\w)/g, '')) > 0 && text.includes(format === 'ipv4' ? '.' : ':');
}

/** Orders text by code unit, as `sort` does by default, so that no locale changes the output. */
export function compareText(left = '', right = ''): number {
  return left < right ? -1 : Number(left > right);
}

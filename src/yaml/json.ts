/** JSON.stringify that also writes bigints, as the exact numbers they are. */
export function toJson(value: unknown, indent?: number): string {
  try {
    return JSON.stringify(value, null, indent);
  } catch (caught) {
    if (!(caught instanceof TypeError)) throw caught;
    // A replacer halves the speed, so it is used only once a bigint has been met.
    const marker = crypto.randomUUID();
    const marked = JSON.stringify(value, (_key, item) => (typeof item === 'bigint' ? marker + item : item), indent);
    return marked.replace(new RegExp(`"${marker}(-?\\d+)"`, 'g'), '$1');
  }
}

/** Parsed JSON, or undefined for text that is not JSON. The parser's message is dropped, since it quotes the text. */
export function jsonOrNothing(text = ''): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

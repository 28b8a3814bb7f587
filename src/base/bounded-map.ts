/**
 * A cache that keeps its first entries, up to a limit, and then only the latest one. A result with more variants than
 * the limit most likely differs in every cluster. Only the other side of a diff asks for it again, and does so at once.
 */
export class BoundedMap<Key, Value> {
  private readonly first = new Map<Key, Value>();
  private latestKey: Key | undefined;
  private latestValue: Value | undefined;

  constructor(private readonly limit = 128) {}

  get(key: Key): Value | undefined {
    return this.first.get(key) ?? (key === this.latestKey ? this.latestValue : undefined);
  }

  set(key: Key, value: Value): void {
    if (this.first.size < this.limit) this.first.set(key, value);
    else [this.latestKey, this.latestValue] = [key, value];
  }
}

/**
 * Keeps its first entries, up to a limit, and its latest one. In a fleet, what has more variants than that most likely
 * differs in every cluster, and is asked for again only by the other side of a diff. To keep it all would fill memory.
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

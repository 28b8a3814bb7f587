/** As in `2 created, 7 unchanged`: how often each of `keys` is among `values`, without those that never are. */
export function tally(
  values: readonly string[],
  keys: readonly string[],
  describe = (amount: number, key: string): string => `${amount} ${key}`,
): string {
  const parts = keys.flatMap((key) => {
    const amount = values.filter((value) => value === key).length;
    return amount > 0 ? describe(amount, key) : [];
  });
  return parts.join(', ');
}

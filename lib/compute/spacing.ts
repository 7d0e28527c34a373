/** `count` items at even steps through a list, or all if there are no more. */
export function evenlySpaced<T>(items: readonly T[], count: number): T[] {
  const taken = Math.min(count, items.length);
  return Array.from({ length: taken }, (_, at) => items[Math.floor(((at + 0.5) * items.length) / taken)]);
}

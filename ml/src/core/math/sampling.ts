/** At most `count` items, evenly spaced and in order. Picking again changes nothing. */
export function pickEvenly<T>(items: readonly T[], count: number): T[] {
  if (items.length <= count) return [...items];
  const stride = items.length / count;
  return Array.from({ length: count }, (_, index) => items[Math.floor((index + 0.5) * stride)]);
}

export function mean(values: ArrayLike<number>): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum / values.length;
}

/** The standard deviation. */
export function spread(values: ArrayLike<number>): number {
  const center = mean(values);
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += (values[i] - center) ** 2;
  return Math.sqrt(sum / values.length);
}

export function quantileOfSorted(sorted: ArrayLike<number>, share: number): number {
  const position = share * (sorted.length - 1);
  const below = Math.floor(position);
  return sorted[below] + (position - below) * (sorted[Math.ceil(position)] - sorted[below]);
}

export function quantile(values: ArrayLike<number>, share: number): number {
  return quantileOfSorted(Float64Array.from(values).sort(), share);
}

export function meanOfLargest(values: Float32Array, count: number): number {
  const largest = new Float32Array(Math.min(count, values.length)).fill(-Infinity);
  for (let i = 0; i < values.length; i++) {
    if (values[i] <= largest[0]) continue;
    let at = 0;
    for (; at + 1 < largest.length && largest[at + 1] < values[i]; at++) {
      largest[at] = largest[at + 1];
    }
    largest[at] = values[i];
  }
  return mean(largest);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value));
}

/** The most frequent value, and of several the one that got there first. */
export function mode(values: Iterable<number>): number {
  const counts = new Map<number, number>();
  let usual = Number.NaN;
  for (const value of values) {
    const count = (counts.get(value) ?? 0) + 1;
    counts.set(value, count);
    if (count > (counts.get(usual) ?? 0)) usual = value;
  }
  return usual;
}

import type { Samples } from "./samples.js";

export interface TimeSpan {
  start: number;
  end: number;
}

/** From the earliest of the given times to the latest, or null if there is none. */
export function spanOfTimes(...columns: (Float64Array | undefined)[]): TimeSpan | null {
  let start = Infinity;
  let end = -Infinity;
  for (const times of columns) {
    for (let row = 0; times && row < times.length; row++) {
      const time = times[row];
      if (time < start) start = time;
      if (time > end) end = time;
    }
  }
  return start <= end ? { start, end } : null;
}

/** From the first sample of any signal to the last, or null if there is none. */
export function spanOfSamples({ motion, touch, keys = [], context }: Samples): TimeSpan | null {
  return spanOfTimes(motion?.t, touch?.t, context?.t, ...keys.map((entry) => entry.t));
}

/**
 * The samples from `start` up to but not including `end`, as views. Rows must be in time order.
 * A typing entry stays whole, and goes where its last key is.
 */
export function sliceSamples(samples: Samples, { start, end }: TimeSpan): Samples {
  const slice: Samples = {};
  const { motion, touch, keys = [], context } = samples;
  const rowsOf = (t: Float64Array) => [firstRowFrom(t, start), firstRowFrom(t, end)] as const;
  if (motion) slice.motion = sliceTable(motion, ...rowsOf(motion.t));
  if (touch) slice.touch = sliceTable(touch, ...rowsOf(touch.t));
  if (context) {
    const [from, to] = rowsOf(context.t);
    const columns = [...context.columns].map(([name, v]) => [name, v.subarray(from, to)] as const);
    if (to > from) slice.context = { t: context.t.subarray(from, to), columns: new Map(columns) };
  }
  const entries = keys.filter(({ t }) => t[t.length - 1] >= start && t[t.length - 1] < end);
  if (entries.length > 0) slice.keys = entries;
  return slice;
}

/** Cuts time-ordered samples into batches of at most `durationMs`, leaving out empty stretches. */
export function* cutIntoBatches(samples: Samples, durationMs: number): Generator<Samples> {
  const { motion, touch, keys = [], context } = samples;
  const entryEnds = Float64Array.from(keys, ({ t }) => t[t.length - 1]).sort();
  const clocks = [motion?.t, touch?.t, context?.t, entryEnds].filter((t) => t !== undefined);
  const firstTimeFrom = (time: number) =>
    Math.min(...clocks.map((t) => t[firstRowFrom(t, time)] ?? Infinity));
  for (let start = firstTimeFrom(-Infinity); start < Infinity; ) {
    yield sliceSamples(samples, { start, end: start + durationMs });
    start = firstTimeFrom(start + durationMs);
  }
}

/** The same samples, `ms` later. */
export function shiftSamples({ motion, touch, keys, context }: Samples, ms: number): Samples {
  const shift = <Table extends { t: Float64Array }>(table: Table): Table => ({
    ...table,
    t: table.t.map((time) => time + ms),
  });
  return {
    motion: motion && shift(motion),
    touch: touch && shift(touch),
    keys: keys?.map(shift),
    context: context && shift(context),
  };
}

function sliceTable<Table extends object>(table: Table, from: number, to: number) {
  if (to <= from) return undefined;
  const entries = Object.entries(table).map(([name, value]) => [
    name,
    typeof value === "object" ? value.subarray(from, to) : value,
  ]);
  return Object.fromEntries(entries) as Table;
}

/** The first row at or after a time, in times that are in order. */
export function firstRowFrom(times: Float64Array, time: number): number {
  let low = 0;
  let high = times.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (times[middle] < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

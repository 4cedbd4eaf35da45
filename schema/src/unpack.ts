import { ByteReader } from "./byte-reader.js";
import { type ColumnFormat, KEY_COLUMNS, MOTION_COLUMNS, TOUCH_COLUMNS } from "./columns.js";
import {
  FORMAT_VERSION,
  MAX_NAMED_PARTS,
  MAX_TIME_MS,
  MISSING_INT16,
  SampleFormatError,
  SectionTag,
  TICKS_PER_MS,
} from "./format.js";
import {
  type ContextReadings,
  ENTRY_SOURCES,
  type KeyEntry,
  type Motion,
  type Samples,
  type Touch,
} from "./samples.js";

/** Reads what {@link packSamples} wrote. Any other bytes throw a {@link SampleFormatError}. */
export function unpackSamples(bytes: Uint8Array): Samples {
  const input = new ByteReader(bytes);
  const version = input.byte();
  if (version !== FORMAT_VERSION) {
    throw new SampleFormatError("packed", `has version ${version}; expected ${FORMAT_VERSION}`);
  }
  const samples: Samples = {};
  while (!input.done) {
    const tag = input.byte();
    if (tag === SectionTag.motion && !samples.motion) {
      samples.motion = readTable(input, "motion", MOTION_COLUMNS) as Motion;
    } else if (tag === SectionTag.touch && !samples.touch) {
      samples.touch = readTouch(input);
    } else if (tag === SectionTag.keys) {
      samples.keys ??= [];
      requireFew("keys", "entries", samples.keys.length + 1);
      samples.keys.push(readEntry(input, `keys.${samples.keys.length}`));
    } else if (tag === SectionTag.context && !samples.context) {
      samples.context = readContext(input);
    } else {
      throw new SampleFormatError("packed", `has an unknown or repeated section, tagged ${tag}`);
    }
  }
  return samples;
}

function requireFew(section: string, parts: string, count: number): void {
  if (count > MAX_NAMED_PARTS)
    throw new SampleFormatError(section, `has more than ${MAX_NAMED_PARTS} ${parts}`);
}

function readTouch(input: ByteReader): Touch {
  const [screenWidth] = readColumn(input, "touch.screenWidth", 1);
  const [screenHeight] = readColumn(input, "touch.screenHeight", 1);
  return { screenWidth, screenHeight, ...readTable(input, "touch", TOUCH_COLUMNS) } as Touch;
}

function readEntry(input: ByteReader, section: string): KeyEntry {
  const field = input.text();
  const flags = input.byte();
  if (flags >> 1 >= ENTRY_SOURCES.length) throw new SampleFormatError(section, "has unknown flags");
  const source = ENTRY_SOURCES[flags >> 1];
  return {
    field,
    fixed: flags % 2 === 1,
    ...(source && { source }),
    ...readTable(input, section, KEY_COLUMNS),
  };
}

function readContext(input: ByteReader): ContextReadings {
  const t = readTimes(input, "context.t");
  const columns = new Map<string, Float32Array>();
  const count = input.count();
  requireFew("context", "columns", count);
  for (let left = count; left > 0; left--) {
    const name = input.text();
    if (columns.has(name)) throw new SampleFormatError(`context.${name}`, "is given twice");
    columns.set(name, readColumn(input, `context.${name}`, t.length));
  }
  return { t, columns };
}

function readTable<Name extends string>(
  input: ByteReader,
  section: string,
  formats: readonly ColumnFormat<Name>[],
): { t: Float64Array } & Partial<Record<Name, Float32Array>> {
  const t = readTimes(input, `${section}.t`);
  const mask = input.varint();
  if (mask >= 1 << formats.length) throw new SampleFormatError(section, "has an unknown column");
  const columns: Partial<Record<Name, Float32Array>> = {};
  for (const [bit, { name, step, required }] of formats.entries()) {
    if (mask & (1 << bit)) columns[name] = readColumn(input, `${section}.${name}`, t.length, step);
    else if (required) throw new SampleFormatError(`${section}.${name}`, "is missing");
  }
  return { t, ...columns };
}

function readTimes(input: ByteReader, field: string): Float64Array {
  const times = new Float64Array(input.count());
  let tick = 0;
  for (let row = 0; row < times.length; row++) {
    tick += input.signedVarint();
    times[row] = tick / TICKS_PER_MS;
    if (Math.abs(times[row]) > MAX_TIME_MS) {
      throw new SampleFormatError(field, "holds a number too large for a time in milliseconds");
    }
  }
  return times;
}

function readColumn(input: ByteReader, field: string, rows: number, step?: number): Float32Array {
  const view = input.view(rows * (step === undefined ? 4 : 2));
  const values = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    if (step === undefined) {
      values[row] = view.getFloat32(4 * row, true);
      if (Math.abs(values[row]) === Infinity) {
        throw new SampleFormatError(field, "holds a number that is not finite");
      }
    } else {
      const steps = view.getInt16(2 * row, true);
      values[row] = steps === MISSING_INT16 ? Number.NaN : steps * step;
    }
  }
  return values;
}

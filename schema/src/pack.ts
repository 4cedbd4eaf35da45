import { ByteWriter } from "./byte-writer.js";
import { type ColumnFormat, KEY_COLUMNS, MOTION_COLUMNS, TOUCH_COLUMNS } from "./columns.js";
import {
  FORMAT_VERSION,
  MAX_INT16,
  MAX_TIME_MS,
  MISSING_INT16,
  SampleFormatError,
  SectionTag,
  TICKS_PER_MS,
} from "./format.js";
import { ENTRY_SOURCES, type Samples } from "./samples.js";

/**
 * Packs samples for `submitSamples` and for storage. Times are rounded to 0.1 ms and motion to
 * 16 bits, which saturate as a sensor does.
 *
 * ```ts
 * const packed = Buffer.from(packSamples({ motion })).toString("base64");
 * ```
 */
export function packSamples({ motion, touch, keys = [], context }: Samples): Uint8Array {
  const out = new ByteWriter();
  out.byte(FORMAT_VERSION);
  if (motion) {
    out.byte(SectionTag.motion);
    writeTable(out, "motion", motion, MOTION_COLUMNS);
  }
  if (touch) {
    out.byte(SectionTag.touch);
    writeColumn(out, "touch.screenWidth", Float32Array.of(touch.screenWidth), 1);
    writeColumn(out, "touch.screenHeight", Float32Array.of(touch.screenHeight), 1);
    writeTable(out, "touch", touch, TOUCH_COLUMNS);
  }
  for (const [index, entry] of keys.entries()) {
    out.byte(SectionTag.keys);
    out.text(entry.field);
    out.byte((entry.fixed ? 1 : 0) + 2 * ENTRY_SOURCES.indexOf(entry.source));
    writeTable(out, `keys.${index}`, entry, KEY_COLUMNS);
  }
  if (context) {
    out.byte(SectionTag.context);
    writeTimes(out, "context.t", context.t);
    out.varint(context.columns.size);
    for (const [name, values] of context.columns) {
      out.text(name);
      writeColumn(out, `context.${name}`, values, context.t.length);
    }
  }
  return out.finish();
}

function writeTable<Name extends string>(
  out: ByteWriter,
  section: string,
  table: { t: Float64Array } & Partial<Record<NoInfer<Name>, Float32Array>>,
  formats: readonly ColumnFormat<Name>[],
): void {
  writeTimes(out, `${section}.t`, table.t);
  out.varint(formats.reduce((mask, { name }, bit) => (table[name] ? mask | (1 << bit) : mask), 0));
  for (const { name, step } of formats) {
    const values = table[name];
    if (values) writeColumn(out, `${section}.${name}`, values, table.t.length, step);
  }
}

function writeTimes(out: ByteWriter, field: string, times: Float64Array): void {
  out.varint(times.length);
  let previous = 0;
  for (const time of times) {
    if (!(Math.abs(time) <= MAX_TIME_MS)) {
      throw new SampleFormatError(field, `holds ${time}, which is not a time in milliseconds`);
    }
    // Rounding each time, and not each delta, keeps a sample the same in whichever batch it is.
    const tick = Math.round(time * TICKS_PER_MS);
    out.signedVarint(tick - previous);
    previous = tick;
  }
}

function writeColumn(
  out: ByteWriter,
  field: string,
  values: Float32Array,
  rows: number,
  step?: number,
): void {
  if (values.length !== rows) {
    throw new SampleFormatError(field, `has ${values.length} values, but t has ${rows}`);
  }
  for (const value of values) {
    if (Math.abs(value) === Infinity) {
      throw new SampleFormatError(field, "holds a number that is not finite");
    }
    if (step === undefined) out.float32(value);
    else if (Number.isNaN(value)) out.int16(MISSING_INT16);
    else out.int16(Math.max(-MAX_INT16, Math.min(MAX_INT16, Math.round(value / step))));
  }
}

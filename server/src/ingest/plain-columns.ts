import {
  KEY_COLUMNS,
  MOTION_COLUMNS,
  type Motion,
  SampleFormatError,
  type Samples,
  TOUCH_COLUMNS,
  type Touch,
  TouchPhase,
} from "@stillme/schema";
import type { ContextInput, SubmitSamplesInput, TouchInput } from "./ingest.types.js";

type Column = (number | null)[];

export function samplesFromColumns({ motion, touch, keys, context }: SubmitSamplesInput): Samples {
  const samples: Samples = {};
  if (motion) samples.motion = toTable(motion, MOTION_COLUMNS) as Motion;
  if (touch) samples.touch = toTouch(touch);
  if (keys) {
    samples.keys = keys.map((entry) => ({
      field: entry.field,
      fixed: entry.fixed,
      source: entry.source ?? undefined,
      ...toTable(entry, KEY_COLUMNS),
    }));
  }
  if (context) samples.context = { t: Float64Array.from(context.t), columns: toColumns(context) };
  return samples;
}

function toTouch({ screenWidth, screenHeight, phase, ...columns }: TouchInput): Touch {
  const numeric = { ...columns, phase: phase.map((name) => PHASES[name]) };
  return { screenWidth, screenHeight, ...toTable(numeric, TOUCH_COLUMNS) } as Touch;
}

const PHASES = { DOWN: TouchPhase.down, MOVE: TouchPhase.move, UP: TouchPhase.up };

function toColumns(context: ContextInput): Map<string, Float32Array> {
  const columns = new Map<string, Float32Array>();
  for (const { name, values } of context.columns) {
    if (columns.has(name)) throw new SampleFormatError(`context.${name}`, "is given twice");
    columns.set(name, toFloats(values));
  }
  return columns;
}

function toTable<Name extends string>(
  input: { t: number[] } & { [Key in NoInfer<Name>]?: Column | null },
  formats: readonly { name: Name }[],
) {
  const columns: Partial<Record<Name, Float32Array>> = {};
  for (const { name } of formats) {
    const values: Column | null | undefined = input[name];
    if (values) columns[name] = toFloats(values);
  }
  return { t: Float64Array.from(input.t), ...columns };
}

function toFloats(values: Column): Float32Array {
  const floats = new Float32Array(values.length);
  for (let row = 0; row < values.length; row++) floats[row] = values[row] ?? Number.NaN;
  return floats;
}

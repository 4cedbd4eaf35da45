import type { KeyEntry, Motion, Touch } from "./samples.js";

/** How a column is packed: as 16-bit multiples of `step`, or as 32-bit floats without one. */
export interface ColumnFormat<Name extends string = string> {
  name: Name;
  step?: number;
  required?: boolean;
}

type ColumnOf<Table> = {
  [Name in keyof Table & string]-?: Table[Name] extends Float32Array | undefined ? Name : never;
}[keyof Table & string];

const ACCELERATION_STEP = 0.0025;
const ROTATION_STEP = 0.001;
const MAGNETIC_STEP = 0.1;

// The order of each list is part of the packed format.
export const MOTION_COLUMNS: readonly ColumnFormat<ColumnOf<Motion>>[] = [
  { name: "ax", step: ACCELERATION_STEP, required: true },
  { name: "ay", step: ACCELERATION_STEP, required: true },
  { name: "az", step: ACCELERATION_STEP, required: true },
  { name: "gx", step: ROTATION_STEP },
  { name: "gy", step: ROTATION_STEP },
  { name: "gz", step: ROTATION_STEP },
  { name: "mx", step: MAGNETIC_STEP },
  { name: "my", step: MAGNETIC_STEP },
  { name: "mz", step: MAGNETIC_STEP },
];

export const TOUCH_COLUMNS: readonly ColumnFormat<ColumnOf<Touch>>[] = [
  { name: "pointer", step: 1, required: true },
  { name: "phase", step: 1, required: true },
  { name: "x" },
  { name: "y" },
  { name: "offsetX" },
  { name: "offsetY" },
  { name: "pressure" },
  { name: "size" },
  { name: "major" },
  { name: "minor" },
];

export const KEY_COLUMNS: readonly ColumnFormat<ColumnOf<KeyEntry>>[] = [
  { name: "hold" },
  { name: "offsetX" },
  { name: "offsetY" },
  { name: "pressure" },
  { name: "size" },
];

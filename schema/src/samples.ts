/**
 * Samples as columns. Times are milliseconds on one clock per stream, with any origin. A column
 * that the device lacks is absent, and NaN marks a single missing value: zero never means missing.
 */
export interface Samples {
  motion?: Motion;
  touch?: Touch;
  keys?: KeyEntry[];
  context?: ContextReadings;
}

export const SIGNALS = ["motion", "touch", "keys", "context"] as const;
export type Signal = (typeof SIGNALS)[number];

/** Acceleration in m/s² with gravity (flat, screen up: az = +9.81), rad/s and µT. */
export interface Motion {
  t: Float64Array;
  ax: Float32Array;
  ay: Float32Array;
  az: Float32Array;
  gx?: Float32Array;
  gy?: Float32Array;
  gz?: Float32Array;
  mx?: Float32Array;
  my?: Float32Array;
  mz?: Float32Array;
}

export const TouchPhase = { down: 0, move: 1, up: 2 } as const;

/**
 * Swipes have `x` and `y`, in the unit of the screen's size. Taps have only `offsetX` and `offsetY`
 * from the center of what was touched, since their positions would spell out a PIN.
 */
export interface Touch {
  screenWidth: number;
  screenHeight: number;
  t: Float64Array;
  pointer: Float32Array;
  /** Values of {@link TouchPhase}. */
  phase: Float32Array;
  x?: Float32Array;
  y?: Float32Array;
  offsetX?: Float32Array;
  offsetY?: Float32Array;
  pressure?: Float32Array;
  size?: Float32Array;
  major?: Float32Array;
  minor?: Float32Array;
}

export const ENTRY_SOURCES = [undefined, "pasted", "autofilled"] as const;

/** One filling of one field: the timing of its keys, and never which keys they were. */
export interface KeyEntry {
  /** The app's name for the field. */
  field: string;
  /** Whether the text is the same every time, as a password is. */
  fixed: boolean;
  /** Set if the text was not typed. Its one time is when it arrived. */
  source?: (typeof ENTRY_SOURCES)[number];
  /** When each key went down. */
  t: Float64Array;
  /** How long it stayed down, in ms. */
  hold?: Float32Array;
  offsetX?: Float32Array;
  offsetY?: Float32Array;
  pressure?: Float32Array;
  size?: Float32Array;
}

export interface ContextReadings {
  t: Float64Array;
  /** Columns named `group.name`, such as `light.lux`. */
  columns: Map<string, Float32Array>;
}

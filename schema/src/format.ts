/** Constants of the packed format, which docs/api.md describes. */
export const FORMAT_VERSION = 1;
export const SectionTag = { motion: 1, touch: 2, keys: 3, context: 4 } as const;
export const TICKS_PER_MS = 10;
/** Beyond this, differences between ticks would no longer be exact. */
export const MAX_TIME_MS = 1e14;
/** Typing entries, or context columns. Each takes a few bytes packed, and a hundred times that unpacked. */
export const MAX_NAMED_PARTS = 1_000;
export const MISSING_INT16 = -32768;
export const MAX_INT16 = 32767;

/** Samples that cannot be packed, or bytes that are not a packed batch. */
export class SampleFormatError extends Error {
  override name = "SampleFormatError";

  constructor(
    /** The field at fault, such as `motion.ax`. */
    readonly field: string,
    problem: string,
  ) {
    super(`${field} ${problem}`);
  }
}

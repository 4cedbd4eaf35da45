import { mean, spread } from "../../core/math/statistics.js";
import { bitsOf, WHOLE_BITS } from "../../core/mcbg/graphs.js";
import { ROWS_PER_MOMENT } from "../../core/mcbg/rows.js";
import { memoize } from "../../core/memoize.js";
import type { Encoding } from "../recipe.js";

/** The sign, and the bits down to a quarter. The rest are finer than any sensor. */
const COLUMNS = 1 + WHOLE_BITS + 2;
const WORTHS = Array.from({ length: COLUMNS }, (_, column) => 2 ** (WHOLE_BITS - column));
/** No pixel weighs more, however rarely it changes. */
const MOST_GAIN = 2;

/** MCBG's input: the leading pixels of a graph's rows, with a block of rows at each position. */
export const GRAPH_BITS: Encoding = {
  channels: ROWS_PER_MOMENT * COLUMNS,

  encode: memoize((values) => {
    const pixels = new Float32Array(values.length * COLUMNS);
    for (const [row, value] of values.entries()) pixels.set(bitsOf(value, COLUMNS), row * COLUMNS);
    return pixels;
  }),

  expand: (encoded) => encoded,

  // A pixel that is worth little beside its row's spread is noise, which a network would learn.
  fitScaling(graphs) {
    const center = new Float32Array(graphs[0].length);
    const gain = new Float32Array(center.length);
    for (let first = 0; first < center.length; first += COLUMNS) {
      const width = spread(graphs.map((pixels) => valueAt(pixels, first)));
      for (const [column, worth] of WORTHS.entries()) {
        center[first + column] = mean(graphs.map((pixels) => pixels[first + column]));
        gain[first + column] = width > 0 ? Math.min(MOST_GAIN, worth / width) : 0;
      }
    }
    return { center, gain };
  },
};

function valueAt(pixels: Float32Array, first: number): number {
  let size = 0;
  for (let column = 1; column < COLUMNS; column++) size += pixels[first + column] * WORTHS[column];
  return pixels[first] ? -size : size;
}

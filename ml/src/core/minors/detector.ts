import { byteFormat } from "../byte-format.js";
import { pickColumns } from "../math/vectors.js";
import { memoize } from "../memoize.js";
import type { Stroke } from "../touch/strokes.js";
import type { Familiarity } from "./familiarity.js";
import {
  type ByKind,
  hasSensors,
  kindOf,
  type Scale,
  type Sensor,
  standardize,
  suitsScale,
} from "./inputs.js";
import type { Odds } from "./odds.js";
import { predict } from "./regression.js";

/** Judges strokes of one kind. */
export interface Head {
  /** The features that it reads. The screen's come first, and `familiarity` covers only those. */
  columns: number[];
  weights: Float32Array;
  familiarity: Familiarity;
}

/** A model for the strokes that come with these sensors, so that none is ever filled in. */
export interface View {
  sensors: Sensor[];
  heads: ByKind<Head>;
  odds: Odds;
}

export interface Detector {
  scales: ByKind<Scale>;
  /** The most telling first. */
  views: View[];
}

export const detectorFormat = byteFormat<Detector>("The minor detector", 2);
const openDetector = memoize(detectorFormat.decode);

export interface Judgement {
  /** The mean of these over a few strokes is the log-odds of a minor. */
  logOdds: number;
  standardized: Float32Array;
  head: Head;
}

/** Null for a kind of stroke, or a layout of features, that the examples did not have. */
export function judgeStroke(bytes: Uint8Array, stroke: Stroke): Judgement | null {
  const { scales, views } = openDetector(bytes);
  const kind = kindOf(stroke);
  const view = views.find(({ sensors, heads }) => heads[kind] && hasSensors(stroke, sensors));
  const [head, scale] = [view?.heads[kind], scales[kind]];
  if (!view || !head || !scale || !suitsScale(stroke, scale)) return null;
  const standardized = standardize(stroke, scale);
  const score = predict(head.weights, pickColumns(standardized, head.columns));
  return { logOdds: view.odds.slope * score + view.odds.offset, standardized, head };
}

import { byteFormat } from "../byte-format.js";
import type { Calibration } from "./calibration.js";
import type { RateRange } from "./sampling-rates.js";

export interface CalibratedModel {
  /** What the family's `fit` gave. */
  fitted: Uint8Array;
  /** Null where there was too little data to calibrate. Such a model abstains. */
  calibration: Calibration | null;
  knownRates: RateRange | null;
}

export const calibratedModelFormat = byteFormat<CalibratedModel>("The model", 1);

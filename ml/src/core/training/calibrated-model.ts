import { byteFormat } from "../byte-format.js";
import type { Calibration } from "./calibration.js";

export interface CalibratedModel {
  /** What the family's `fit` gave. */
  fitted: Uint8Array;
  /** Null where there was too little data to calibrate. Such a model abstains. */
  calibration: Calibration | null;
}

export const calibratedModelFormat = byteFormat<CalibratedModel>("The model", 1);

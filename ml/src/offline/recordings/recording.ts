import { packSamples, SampleFormatError, type Samples, unpackSamples } from "@stillme/schema";
import type { RecordingInfo } from "./data-set.js";
import { DataSetError } from "./errors.js";
import { readMotionFile } from "./motion-file.js";

export interface Recording {
  /** In time order, and rounded as the packed format rounds them. */
  samples: Samples;
  /** Each motion row's label, if any. Kept apart from the samples, since live data has none. */
  activities: string[] | null;
}

export async function readRecording({ files }: RecordingInfo): Promise<Recording> {
  const file = files.motion && (await readMotionFile(files.motion));
  if (!files.motion || !file) return { samples: {}, activities: null };
  try {
    return { samples: asReceived({ motion: file.motion }), activities: file.activities };
  } catch (error) {
    if (error instanceof SampleFormatError) throw new DataSetError(files.motion, error.message);
    throw error;
  }
}

/** Through the packed format and back, so that offline results are the server's. */
export function asReceived(samples: Samples): Samples {
  return unpackSamples(packSamples(samples));
}

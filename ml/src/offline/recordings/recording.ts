import {
  packSamples,
  SampleFormatError,
  type Samples,
  SIGNALS,
  unpackSamples,
} from "@stillme/schema";
import { readContextFile } from "./context-file.js";
import type { RecordingInfo } from "./data-set.js";
import { DataSetError } from "./errors.js";
import { toKeyEntries } from "./keyboard.js";
import { readKeysFile } from "./keys-file.js";
import { readMotionFile } from "./motion-file.js";
import { readTouchFile } from "./touch-file.js";

export interface Recording {
  /** In time order, no more than a live client sends, and rounded as the packed format rounds. */
  samples: Samples;
  /** Each motion row's label, if any. Kept apart from the samples, since live data has none. */
  activities: string[] | null;
}

export async function readRecording(
  info: Pick<RecordingInfo, "files" | "screen" | "keyboard">,
): Promise<Recording> {
  const { files, screen, keyboard } = info;
  const moved = files.motion ? await readMotionFile(files.motion) : null;
  const read = {
    motion: moved?.motion,
    touch: files.touch && (await readTouchFile(files.touch, screen)),
    keys: files.keys && toKeyEntries(await readKeysFile(files.keys), await keyboard()),
    context: files.context && (await readContextFile(files.context)),
  };
  const samples: Samples = {};
  for (const signal of SIGNALS) {
    const file = files[signal];
    if (!file || !read[signal]) continue;
    try {
      Object.assign(samples, asReceived({ [signal]: read[signal] }));
    } catch (error) {
      throw error instanceof SampleFormatError ? new DataSetError(file, error.message) : error;
    }
  }
  return { samples, activities: moved?.activities ?? null };
}

/** Through the packed format and back, so that offline results are the server's. */
export function asReceived(samples: Samples): Samples {
  return unpackSamples(packSamples(samples));
}

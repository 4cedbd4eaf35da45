import { type Fingerprint, fingerprintsOf } from "@stillme/ml/core";
import {
  packSamples,
  SampleFormatError,
  type Samples,
  spanOfTimes,
  unpackSamples,
} from "@stillme/schema";
import { z } from "zod";
import { parseInput, shortText } from "../api/inputs.js";
import { ApiError } from "../errors.js";
import { MAX_BATCH_MS, MAX_BATCH_SAMPLES } from "../limits.js";
import type { SubmitSamplesInput } from "./ingest.types.js";
import { samplesFromColumns } from "./plain-columns.js";
import { requirePlausible } from "./plausibility.js";

export interface Batch {
  sessionId: string;
  /** Empty for a session's unnamed stream. */
  stream: string;
  sequence: number;
  sentAt?: number | null;
  packed: Uint8Array;
  samples: Samples;
  fingerprints: Fingerprint[];
}

const envelope = z.object({
  sequence: z.number().min(0),
  stream: shortText.nullish(),
  sentAt: z.number().nullish(),
});

/** Plain columns are packed first, so both forms of a batch are scored and stored alike. */
export function decodeBatch(sessionId: string, input: SubmitSamplesInput): Batch {
  const { sequence, stream, sentAt } = parseInput(envelope, input);
  if (input.packed && (input.motion || input.touch || input.keys || input.context)) {
    throw new ApiError("INVALID_SAMPLES", "Send packed or plain columns, not both.", {
      field: "packed",
    });
  }
  try {
    const packed = input.packed ?? packSamples(samplesFromColumns(input));
    const samples = unpackSamples(packed);
    requireWithinLimits(samples);
    requirePlausible(samples);
    const fingerprints = fingerprintsOf(samples);
    return { sessionId, stream: stream ?? "", sequence, sentAt, packed, samples, fingerprints };
  } catch (error) {
    if (!(error instanceof SampleFormatError)) throw error;
    throw new ApiError("INVALID_SAMPLES", `${error.message}.`, { field: error.field });
  }
}

function requireWithinLimits(samples: Samples): void {
  const counts = {
    motion: samples.motion?.t.length ?? 0,
    touch: samples.touch?.t.length ?? 0,
    keys: samples.keys?.reduce((sum, entry) => sum + Math.max(1, entry.t.length), 0) ?? 0,
    context: samples.context?.t.length ?? 0,
  };
  for (const [field, count] of Object.entries(counts)) {
    if (count <= MAX_BATCH_SAMPLES) continue;
    const message = `${field} has ${count} samples, and a batch may have ${MAX_BATCH_SAMPLES}.`;
    throw new ApiError("BATCH_TOO_LARGE", message, { field, limit: MAX_BATCH_SAMPLES });
  }
  for (const field of ["motion", "touch"] as const) {
    const span = spanOfTimes(samples[field]?.t);
    if (!span || span.end - span.start <= MAX_BATCH_MS) continue;
    const message =
      `${field}.t spans ${(span.end - span.start) / 1000} s, and a batch may span ` +
      `${MAX_BATCH_MS / 1000} s. Times are in milliseconds.`;
    throw new ApiError("BATCH_TOO_LARGE", message, { field: `${field}.t`, limit: MAX_BATCH_MS });
  }
}

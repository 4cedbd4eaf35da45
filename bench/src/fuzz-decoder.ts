import { ok } from "node:assert";
import { parseArgs } from "node:util";
import { standard } from "@stillme/ml/core";
import {
  simulateContext,
  simulateMotion,
  simulateTouch,
  simulateTyping,
} from "@stillme/ml/offline";
import { packSamples, type Samples, unpackSamples } from "@stillme/schema";
import fc from "fast-check";
import { ApiError } from "../../server/dist/errors.js";
import { type Batch, decodeBatch } from "../../server/dist/ingest/decode.js";

// Damages packed batches at random. Each must be refused with a code, or else pack again to the
// same samples and get through feature extraction. What is accepted is damaged further.

const KEPT = 2_000;
const EDGE_BYTES = [0, 1, 2, 3, 4, 0x7f, 0x80, 0xff];

const { values: options } = parseArgs({
  options: { minutes: { type: "string", default: "10" }, seed: { type: "string", default: "1" } },
});
const person = 1;
const parts = [
  { motion: simulateMotion({ person, activity: "walking", seconds: 2.7 }) },
  { motion: simulateMotion({ person, activity: "sitting", seconds: 0.1, gyroscope: false }) },
  { touch: simulateTouch({ person, seconds: 3 }) },
  { keys: simulateTyping({ person, text: "password", entries: 2 }) },
  { context: simulateContext({ person, readings: 2 }) },
];
const seeds = [...parts, Object.assign({}, ...parts)].map(packSamples);
const accepted = [...seeds];
const tally = { refused: 0, accepted: 0, slowestMs: 0 };

const byte = fc.oneof(fc.constantFrom(...EDGE_BYTES), fc.nat(255));
/** Counts and masks lie near the start. A change in length of 0 overwrites. */
const edit = fc.record({
  place: fc.oneof(fc.nat(24), fc.nat()),
  added: fc.array(byte, { maxLength: 9 }),
  shorter: fc.constantFrom(0, 0, 0, 0, 0, 0, -9, -1, 1, 64),
});
const damage = fc.record({
  fresh: fc.boolean(),
  pick: fc.noBias(fc.nat()),
  edits: fc.array(edit, { minLength: 1, maxLength: 4 }),
});

fc.assert(
  fc.property(damage, ({ fresh, pick, edits }) => {
    const from = fresh ? seeds : accepted;
    const bytes = [...from[pick % from.length]];
    for (const { place, added, shorter } of edits)
      bytes.splice(place % bytes.length, added.length + shorter, ...added);
    const packed = Uint8Array.from(bytes);
    const began = process.cpuUsage();
    const batch = decode(packed);
    if (batch) {
      ok(textOf(unpackSamples(packSamples(batch.samples))) === textOf(batch.samples));
      standard.extract(batch.samples, standard.extract(batch.samples).tail);
      accepted[tally.accepted++ % KEPT] = packed;
    }
    const { user, system } = process.cpuUsage(began);
    tally.slowestMs = Math.max(tally.slowestMs, (user + system) / 1000);
  }),
  {
    seed: Number(options.seed),
    numRuns: Infinity,
    interruptAfterTimeLimit: 60_000 * Number(options.minutes),
    endOnFailure: true,
  },
);
console.log(tally);

function decode(packed: Uint8Array): Batch | null {
  try {
    return decodeBatch("fuzz", { sequence: 1, packed });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    tally.refused++;
    return null;
  }
}

/** Unlike a comparison of bytes, it takes every NaN for the same. */
function textOf(samples: Samples): string {
  return JSON.stringify(samples, (_, value) => (value?.values ? [...value].join() : value));
}

import fc from "fast-check";
import { expect, test } from "vitest";
import { placeBatch } from "./timeline.js";

const LIVE = { clock: "LIVE", skewMs: 0, coveredMs: 0, startedAt: new Date(0) };
const batch = (sequence, start, end, sentAt) => ({
  sequence,
  sentAt,
  samples: { motion: { t: Float64Array.of(start, end) } },
});
const first = placeBatch(LIVE, undefined, batch(5, 500_000, 502_000), 2_000).position;

test.each([
  ["the next batch", batch(6, 502_000, 504_000), 4_000, { continuesTail: true, late: false }],
  ["one that was held up", batch(6, 502_000, 504_000), 30_000, { continuesTail: true, late: true }],
  ["one that was overtaken", batch(4, 498_000, 500_000), 2_100, { inOrder: false, late: true }],
  [
    "old samples under a new sequence",
    batch(6, 0, 2_000),
    4_000,
    { continuesTail: false, late: true },
  ],
  [
    "a clock that jumped ahead, with sentAt",
    batch(6, 900_000, 902_000, 902_000),
    4_000,
    { late: false },
  ],
  [
    "a clock set back, with sentAt",
    batch(6, 0, 2_000, 2_000),
    4_000,
    { continuesTail: false, late: false },
  ],
  [
    "a clock that slept, with sentAt",
    batch(6, 502_000, 504_000, 504_010),
    600_000,
    { late: false },
  ],
])("%s is placed rightly", (_, next, now, expected) => {
  expect(placeBatch(LIVE, first, next, now)).toMatchObject(expected);
});

test("a login form typed long before the session does not put the stream ahead", () => {
  const form = { sequence: 1, samples: { keys: [{ t: Float64Array.of(0, 900) }] } };
  const { position } = placeBatch(LIVE, undefined, form, 0);
  expect(placeBatch(LIVE, position, batch(2, 90_000, 92_000), 2_000)).toMatchObject({
    late: false,
  });
});

test("whatever a phone sends, no sample lands in the future and at most 60 s run ahead", () => {
  const steps = fc.array(
    fc.record({
      sequence: fc.nat(20),
      start: fc.integer({ min: -100_000, max: 300_000 }),
      length: fc.nat(60_000),
      wait: fc.nat(30_000),
      sentAt: fc.option(fc.nat(400_000)),
    }),
    { minLength: 1 },
  );
  fc.assert(
    fc.property(steps, (sent) => {
      let [session, position, now] = [LIVE, undefined, 0];
      for (const { sequence, start, length, wait, sentAt } of sent) {
        now += wait;
        let placed = null;
        try {
          placed = placeBatch(
            session,
            position,
            batch(sequence, start, start + length, sentAt),
            now,
          );
        } catch (error) {
          expect(error.code).toBe("SAMPLE_TIME_AHEAD");
          continue;
        }
        expect(start + length + placed.position.offset).toBeLessThanOrEqual(now);
        expect(placed.coveredMs).toBeLessThanOrEqual(3 * now + 60_000);
        expect(placed.position.coveredMs).toBeLessThanOrEqual(now + 60_000);
        session = { ...session, coveredMs: placed.coveredMs };
        if (placed.inOrder) position = placed.position;
      }
    }),
    { seed: 7, numRuns: 300 },
  );
});

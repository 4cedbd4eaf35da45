import fc from "fast-check";
import { expect, test } from "vitest";
import { cutIntoBatches, packSamples, SampleFormatError, unpackSamples } from "./index.js";

const SEEDED = { seed: 1, numRuns: 200 };

const rows = (length, value, Column = Float32Array) =>
  fc.array(value, { minLength: length, maxLength: length }).map((values) => Column.from(values));
const times = (length) =>
  rows(
    length,
    fc.integer({ min: -2e13, max: 2e13 }).map((tick) => tick / 10),
    Float64Array,
  );
const stepped = (length, step) =>
  rows(
    length,
    fc.oneof(
      fc.integer({ min: -32767, max: 32767 }).map((n) => n * step),
      fc.constant(Number.NaN),
    ),
  );
const floats = (length) => rows(length, fc.float({ noDefaultInfinity: true }));
const table = (describe, requiredKeys) =>
  fc
    .nat(12)
    .chain((n) =>
      fc.record(
        { t: times(n), ...describe(n) },
        { requiredKeys: ["t", ...requiredKeys], noNullPrototype: true },
      ),
    );
const name = fc.string({ unit: "grapheme" });

const samples = fc.record(
  {
    motion: table(
      (n) => ({
        ax: stepped(n, 0.0025),
        ay: stepped(n, 0.0025),
        az: stepped(n, 0.0025),
        gy: stepped(n, 0.001),
        mz: stepped(n, 0.1),
      }),
      ["ax", "ay", "az"],
    ),
    touch: table(
      (n) => ({
        screenWidth: fc.nat(4000),
        screenHeight: fc.nat(4000),
        pointer: stepped(n, 1),
        phase: stepped(n, 1),
        x: floats(n),
        minor: floats(n),
      }),
      ["screenWidth", "screenHeight", "pointer", "phase"],
    ),
    keys: fc.array(
      table(
        (n) => ({
          field: name,
          fixed: fc.boolean(),
          source: fc.constantFrom("pasted", "autofilled"),
          hold: floats(n),
        }),
        ["field", "fixed"],
      ),
      { minLength: 1, maxLength: 3 },
    ),
    context: table(
      (n) => ({
        columns: fc
          .array(fc.tuple(name, floats(n)), { maxLength: 3 })
          .map((pairs) => new Map(pairs)),
      }),
      ["columns"],
    ),
  },
  { requiredKeys: [], noNullPrototype: true },
);

const motionOf = (t, ax) => {
  const zeros = new Float32Array(t.length);
  return { t: Float64Array.from(t), ax: Float32Array.from(ax), ay: zeros, az: zeros };
};

test("version 1 has the bytes that the manual gives", () => {
  const motion = { ...motionOf([0, 20], [0.1, 0.2]), az: Float32Array.of(9.8, 9.7) };
  expect(Buffer.from(packSamples({ motion })).toString("hex")).toBe(
    "010102009003072800500000000000500f280f",
  );
});

test("what is packed unpacks the same", () => {
  fc.assert(
    fc.property(samples, (given) => void expect(unpackSamples(packSamples(given))).toEqual(given)),
    SEEDED,
  );
});

test("damaged bytes unpack to something or are refused, and never crash the decoder", () => {
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 });
  let refused = 0;
  fc.assert(
    fc.property(samples, edits, fc.nat(3), (given, changes, cut) => {
      const bytes = packSamples(given);
      for (const [place, value] of changes) bytes[place % bytes.length] = value;
      try {
        packSamples(unpackSamples(bytes.subarray(0, bytes.length - cut)));
      } catch (error) {
        expect(error).toBeInstanceOf(SampleFormatError);
        refused++;
      }
    }),
    { ...SEEDED, numRuns: 1_000 },
  );
  expect(refused).toBeGreaterThan(100);
});

test("a false count is refused before anything is allocated", () => {
  expect(() => unpackSamples(Uint8Array.of(1, 1, 255, 255, 255, 255, 255, 127))).toThrow(
    "ends too early",
  );
});

test("motion beyond 16 bits saturates, and does not wrap or go missing", () => {
  const { motion } = unpackSamples(packSamples({ motion: motionOf([0, 1], [500, -500]) }));
  expect([...motion.ax]).toEqual([expect.closeTo(81.9175, 4), expect.closeTo(-81.9175, 4)]);
});

test("cutting into batches keeps each sample once, and skips gaps", () => {
  const motion = motionOf([0, 999, 1000, 1e12], [1, 2, 3, 4]);
  const keys = [{ field: "note", fixed: false, t: Float64Array.of(500, 1500) }];
  const batches = [...cutIntoBatches({ motion, keys }, 1000)];
  expect(batches.map((batch) => [[...batch.motion.ax], batch.keys?.length])).toEqual([
    [[1, 2], undefined],
    [[3], 1],
    [[4], undefined],
  ]);
});

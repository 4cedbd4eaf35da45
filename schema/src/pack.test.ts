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

test("damaged bytes are refused by name, or unpack to samples that pack again", () => {
  const edit = fc.tuple(fc.nat(), fc.nat(2), fc.uint8Array({ maxLength: 9 }));
  const outcomes = { refused: 0, unpacked: 0 };
  fc.assert(
    fc.property(samples, fc.array(edit, { minLength: 1, maxLength: 3 }), (given, edits) => {
      const bytes = [...packSamples(given)];
      for (const [place, removed, added] of edits)
        bytes.splice(place % bytes.length, added.length + removed - 1, ...added);
      let unpacked;
      try {
        unpacked = unpackSamples(Uint8Array.from(bytes));
      } catch (error) {
        expect(error).toBeInstanceOf(SampleFormatError);
        outcomes.refused++;
        return;
      }
      // Packing checks what the rest of the server counts on: equal lengths and finite numbers.
      expect(unpackSamples(packSamples(unpacked))).toEqual(unpacked);
      outcomes.unpacked++;
    }),
    { ...SEEDED, numRuns: 1_000 },
  );
  expect(Math.min(outcomes.refused, outcomes.unpacked)).toBeGreaterThan(50);
});

test("a batch that is cut short within a section is refused", () => {
  fc.assert(
    fc.property(samples, (given) => {
      const bytes = packSamples(given);
      if (bytes.length > 1)
        expect(() => unpackSamples(bytes.subarray(0, -1))).toThrow(SampleFormatError);
    }),
    SEEDED,
  );
});

test("a batch of countless entries or columns is refused before they are unpacked", () => {
  const t = new Float64Array();
  const names = Array.from({ length: 1_001 }, (_, n) => `a.${n}`);
  const keys = names.map((field) => ({ field, fixed: true, t }));
  const columns = new Map(names.map((field) => [field, new Float32Array()]));
  expect(() => unpackSamples(packSamples({ keys }))).toThrow("keys has more than 1000 entries");
  expect(() => unpackSamples(packSamples({ context: { t, columns } }))).toThrow("1000 columns");
  expect(unpackSamples(packSamples({ keys: keys.slice(1) })).keys).toHaveLength(1_000);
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

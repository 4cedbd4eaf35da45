import { type Samples, sliceSamples, type Touch, TouchPhase } from "@stillme/schema";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { simulateContext } from "../../offline/simulated/context.js";
import { simulateMotion } from "../../offline/simulated/motion.js";
import { simulateTouch } from "../../offline/simulated/touch.js";
import { simulateTyping } from "../../offline/simulated/typing.js";
import { extractStream, groupBySlot } from "../slots.js";
import { STROKE_PARTS } from "../touch/strokes.js";
import { standard } from "./standard.js";

const person = 1;
const sitting = (seconds: number, rateHz = 50) =>
  simulateMotion({ person, activity: "sitting", seconds, rateHz });
const unitsOf = (signal: string, ...batches: Samples[]) =>
  extractStream(standard, batches).filter((unit) => unit.signal === signal);
const known = (features: Float32Array) => features.filter(Number.isFinite).length;

type Row = [t: number, phase: keyof typeof TouchPhase, x?: number, pointer?: number];

function touchOf(rows: Row[]): Touch {
  return {
    screenWidth: 400,
    screenHeight: 800,
    t: Float64Array.from(rows, ([t]) => t),
    phase: Float32Array.from(rows, ([, phase]) => TouchPhase[phase]),
    x: Float32Array.from(rows, ([, , x]) => x ?? Number.NaN),
    y: new Float32Array(rows.length).fill(300),
    pointer: Float32Array.from(rows, ([, , , pointer]) => pointer ?? 0),
  };
}

const stroke = (start: number, from?: number, to = from, pointer = 0): Row[] => [
  [start, "down", from, pointer],
  [start + 100, "up", to, pointer],
];

test("every signal gives the same units wherever a stream is cut", () => {
  const streams = fc.record({
    rateHz: fc.constantFrom(2, 20, 50, 200),
    motionMs: fc.integer({ min: 8000, max: 24_000 }),
    // Slow strokes outlast the motion that the tail keeps.
    slowness: fc.constantFrom(1, 8),
    cuts: fc.array(fc.integer({ min: 0, max: 24_000 }), { minLength: 1, maxLength: 40 }),
  });
  const property = fc.property(streams, ({ rateHz, motionMs, slowness, cuts }) => {
    const touch = simulateTouch({ person, seconds: 22 / slowness });
    const samples = {
      motion: sitting(motionMs / 1000, rateHz),
      touch: { ...touch, t: touch.t.map((time) => slowness * time) },
      keys: [
        ...simulateTyping({ person, text: "password", entries: 4 }),
        ...simulateTyping({ person, text: "message", entries: 2, start: 12_000 }),
      ],
      context: simulateContext({ person, readings: 40, everyMs: 700 }),
    };
    const edges = [0, ...cuts.toSorted((a, b) => a - b), Infinity];
    const batches = edges.slice(1).map((end, i) => sliceSamples(samples, { start: edges[i], end }));

    const whole = extractStream(standard, [samples]);

    expect(whole.map(({ signal }) => signal)).toEqual(
      expect.arrayContaining(["touch", "keys", "context"]),
    );
    expect(groupBySlot(extractStream(standard, batches))).toEqual(groupBySlot(whole));
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

describe("strokes", () => {
  test("a finger that hardly moves has tapped, and its position is not used", () => {
    const [here, there, swipe] = [stroke(0, 50, 55), stroke(0, 300, 305), stroke(0, 50, 900)].map(
      (rows) => unitsOf("touch", { touch: touchOf(rows) })[0],
    );

    expect([here.context, swipe.context]).toEqual(["tap-no-motion", "swipe-no-motion"]);
    expect(there).toEqual(here);
  });

  test("a stroke waits a second for motion, and no longer if the motion stops", () => {
    const first = { motion: sitting(1.2), touch: touchOf(stroke(1000)) };
    const later = (start: number) => ({ context: simulateContext({ person, readings: 1, start }) });

    expect(unitsOf("touch", first, later(2000))).toEqual([]);
    expect(unitsOf("touch", first, later(2100))).toMatchObject([{ context: "tap", end: 1100 }]);
  });

  test("a missing or constant sensor is left out", () => {
    const { gx, ...motion } = sitting(3);
    const zeros = new Float32Array(motion.t.length);
    const [all, noGyroscope, stuckGyroscope, none] = [
      { ...motion, gx },
      motion,
      { ...motion, gx: zeros, gy: zeros, gz: zeros },
      { t: motion.t, ax: zeros, ay: zeros, az: zeros },
    ].map((motion) => unitsOf("touch", { motion, touch: touchOf(stroke(1000)) })[0]);

    expect(known(all.features) - known(noGyroscope.features)).toBe(STROKE_PARTS.sway / 2);
    expect(stuckGyroscope).toEqual(noGyroscope);
    expect(none.context).toBe("tap-no-motion");
  });

  test("a stroke's features do not depend on other streams", () => {
    const tap = (motion: Samples["motion"]) =>
      unitsOf("touch", { motion, touch: touchOf(stroke(1000)) });
    const before = tap(sitting(3));

    tap(simulateMotion({ person, activity: "walking", seconds: 3, gyroscope: false }));

    expect(tap(sitting(3))).toEqual(before);
  });

  test("moves outside a stroke and a finger that never lifts make nothing", () => {
    const rows: Row[] = [[0, "move", 9], [9, "up"], [20, "down"], ...stroke(500), [900, "move", 9]];

    expect(unitsOf("touch", { touch: touchOf(rows) })).toMatchObject([{ start: 500, end: 600 }]);
  });

  test("a pinch is one stroke, which knows of the other finger", () => {
    const rows = [...stroke(0, 100, 20), ...stroke(10, 200, 300, 1)];

    const [pinch, ...rest] = unitsOf("touch", { touch: touchOf(rows) });

    const [fingers, apart] = pinch.features.subarray(STROKE_PARTS.timing);
    expect({ fingers, apart, rest }).toEqual({
      fingers: 2,
      apart: expect.closeTo(0.45),
      rest: [],
    });
  });

  test("quick strokes share their evidence", () => {
    const touch = touchOf([0, 250, 5000].flatMap((start) => stroke(start)));

    expect(unitsOf("touch", { touch }).map(({ novelty }) => novelty)).toEqual([1, 0.25, 1]);
  });
});

describe("entries", () => {
  const [password] = simulateTyping({ person, text: "password", entries: 1 });
  const typed = (keys: number, fixed: boolean, field = "pin") => ({
    field,
    fixed,
    t: Float64Array.from({ length: keys }, (_, key) => 200 * key),
    hold: new Float32Array(keys).fill(80),
  });

  test("a fixed text has a slot per field and length, and free text one for all", () => {
    const keys = [
      typed(6, true),
      typed(7, true),
      typed(3, true),
      typed(35, false),
      typed(40, true),
    ];

    expect(unitsOf("keys", { keys }).map(({ context }) => context)).toEqual([
      "fixed-6-pin",
      "fixed-7-pin",
      ...Array(4).fill("free"),
    ]);
  });

  test("a field's name cannot bring odd characters or a great length into a slot", () => {
    const [{ context }] = unitsOf("keys", {
      keys: [typed(6, true, `a:\0\ud800é${"x".repeat(999)}`)],
    });

    expect(context).toBe(`fixed-6-a___é${"x".repeat(35)}`);
  });

  test("keys with times alone have a slot of their own", () => {
    const keys = [{ ...typed(6, true), hold: new Float32Array(6).fill(Number.NaN) }];

    expect(unitsOf("keys", { keys })).toMatchObject([{ context: "fixed-6-pin-times-only" }]);
  });

  test("pasted text makes nothing", () => {
    expect(unitsOf("keys", { keys: [{ ...password, t: new Float64Array(8) }] })).toEqual([]);
  });

  test("motion too slow for windows gives the tilt", () => {
    const [tilted, ...windows] = extractStream(standard, [
      { motion: sitting(10, 3), keys: [password] },
    ]);
    const [plain] = unitsOf("keys", { keys: [password] });

    expect(windows).toEqual([]);
    expect(known(tilted.features) - known(plain.features)).toBe(9);
  });
});

test("a reading has only the well-named columns that hold a value", () => {
  const columns = new Map([
    ["light.lux", Float32Array.of(0, Number.NaN, Number.NaN)],
    ["gps.speed", Float32Array.of(1, 2, Number.NaN)],
    ["__proto__.x", Float32Array.of(1, 2, 3)],
  ]);

  expect(
    unitsOf("context", { context: { t: Float64Array.of(0, 6000, 9000), columns } }),
  ).toMatchObject([
    { columns: ["gps.speed", "light.lux"], features: Float32Array.of(1, 0), novelty: 1 },
    { columns: ["gps.speed"], features: Float32Array.of(2), novelty: 0.1 },
  ]);
});

test("a crowded batch makes a bounded number of units, and leaves a small tail", () => {
  const rows = Array.from({ length: 6000 }, (_, row): Row => {
    const phase = row % 2 ? "up" : "down";
    return row < 3000 ? [row, phase] : [row, row < 3500 ? "down" : "move", row, row % 500];
  });
  const { t } = simulateContext({ person, readings: 500, start: -4e7 });
  const values = Float32Array.from(t);
  const { units, tail } = standard.extract({
    motion: sitting(6, 500),
    touch: touchOf(rows),
    keys: simulateTyping({ person, text: "password", entries: 200, start: -1e6 }),
    context: { t, columns: new Map(Array.from(t, (_, i) => [`group.c${i}`, values])) },
  });

  const count = (signal: string) => units.filter((unit) => unit.signal === signal).length;
  expect(["touch", "keys", "context"].map(count)).toEqual([50, 64, 64]);
  expect(units.at(-1)?.columns).toHaveLength(96);
  expect(tail.length).toBeLessThan(32_000);
});

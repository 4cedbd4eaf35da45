import { packSamples, unpackSamples } from "@stillme/schema";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Outbox } from "./outbox.js";
import { Recorders } from "./recorders.js";
import { SignalBoard } from "./signals.js";

const newRecorders = () => new Recorders(() => ({ width: 400, height: 800 }));
const KEY = { left: 100, top: 500, width: 100, height: 60 };
const PASSWORD = { name: "password", fixed: true };

function stroke(recorders, points, { from = 0, id = 9e9, ...place } = {}) {
  for (const [index, [x, y]] of points.entries()) {
    const phase = index === 0 ? "down" : index === points.length - 1 ? "up" : "move";
    recorders.touch.add({
      time: from + 40 * index,
      id,
      phase,
      x,
      y,
      pressure: 0.5,
      ...(index === 0 && place),
    });
  }
}

test("a tap gives its offset in a small target, and nothing of where it was", () => {
  const recorders = newRecorders();
  stroke(
    recorders,
    [
      [160, 520],
      [105, 530],
    ],
    { target: { ...KEY, left: 100.33 } },
  );
  const { touch } = recorders.take(100);
  expect(Object.keys(touch).sort()).toEqual([
    "offsetX",
    "offsetY",
    "phase",
    "pointer",
    "screenHeight",
    "screenWidth",
    "t",
  ]);
  expect([touch.offsetX[0], touch.offsetY[0], touch.pointer[0]]).toEqual([10, -10, 0]);
});

test.each([
  [
    "a tap on a keypad drawn on one canvas",
    [
      [160, 520],
      [160, 520],
    ],
    { target: { ...KEY, width: 300, height: 400 } },
  ],
  [
    "a swipe in a private area",
    [
      [160, 520],
      [160, 300],
      [300, 300],
    ],
    { target: KEY, isPrivate: true },
  ],
])("%s gives neither a position nor an offset", (_, points, place) => {
  const recorders = newRecorders();
  stroke(recorders, points, place);
  expect(Object.keys(recorders.take(200).touch).sort()).toEqual([
    "phase",
    "pointer",
    "screenHeight",
    "screenWidth",
    "t",
  ]);
});

test("whenever batches are taken, only strokes that travel show positions, and no point is lost", () => {
  const point = fc.tuple(fc.integer({ min: 100, max: 160 }), fc.integer({ min: 100, max: 130 }));
  fc.assert(
    fc.property(fc.array(point, { minLength: 2, maxLength: 8 }), fc.nat(7), (points, cut) => {
      const recorders = newRecorders();
      const xs = [];
      const take = (now) => {
        const { touch } = recorders.take(now);
        if (touch) xs.push(...(touch.x ?? touch.t.map(() => Number.NaN)));
      };
      for (const [index, [x, y]] of points.entries()) {
        recorders.touch.add({
          time: 40 * index,
          id: 1,
          phase: index === 0 ? "down" : index === points.length - 1 ? "up" : "move",
          x,
          y,
        });
        if (index === cut) take(40 * index);
      }
      take(1_000);
      const travels = points.some(([x, y]) => Math.hypot(x - points[0][0], y - points[0][1]) > 32);
      expect(xs).toEqual(points.map(([x]) => (travels ? x : Number.NaN)));
    }),
    { seed: 2 },
  );
});

test("motion at 60 Hz is put on the plan's 20 ms, repeats are dropped, and no gyroscope is no column", () => {
  const { motion: recorder } = newRecorders();
  for (let tick = 0; tick <= 60; tick++) {
    for (const _ of [1, 2]) recorder.add((1000 * tick) / 60, [tick / 60, 0, 9.8], null);
  }
  const { motion } = unpackSamples(packSamples({ motion: recorder.take() }));
  expect([...motion.t]).toEqual(Array.from({ length: 51 }, (_, n) => 20 * n));
  expect([motion.ax[25], motion.gx]).toEqual([0.5, undefined]);
});

test("motion whose clock jumps back goes on, in order", () => {
  const { motion } = newRecorders();
  for (const time of [1_000, 1_020, 500, 520]) motion.add(time, [0, 0, 9.8], null);
  expect([...motion.take().t]).toEqual([500, 520, 1_000, 1_020]);
});

test("a password is one entry, a corrected one is none, and a paste says so", () => {
  const recorders = newRecorders();
  const enter = (edits) => {
    for (const [time, edit] of edits.entries()) recorders.typing.edit(PASSWORD, edit, time);
    recorders.typing.finish();
    return recorders.take(10).keys?.map(({ t, source }) => [[...t], source]);
  };
  expect(enter(["typed", "typed"])).toEqual([[[0, 1], undefined]]);
  expect(enter(["typed", "typed", "deleted", "typed"])).toBeUndefined();
  expect(enter(["typed", "emptied", "typed"])).toEqual([[[2], undefined]]);
  expect(enter(["typed", "pasted"])).toEqual([[[1], "pasted"]]);
});

test("a context value too large for the format is dropped, and the rest is kept", () => {
  const recorders = newRecorders();
  recorders.context.add({ "a.huge": 1e39, "a.fine": 2 });
  expect([...unpackSamples(packSamples(recorders.take(0))).context.columns.keys()]).toEqual([
    "a.fine",
  ]);
});

test("an outbox sends a batch that follows an empty flush at once", async () => {
  const sent = [];
  const outbox = new Outbox(
    { send: async (batch) => sent.push(batch) },
    new AbortController().signal,
  );
  void outbox.add([]);
  await outbox.add([{ packed: "AQ==" }]);
  expect(sent).toHaveLength(1);
});

test("the real rate of motion is measured", () => {
  const board = new SignalBoard(() => {});
  for (let time = 0; time <= 2_500; time += 250) board.countMotion(time, false);
  expect(board.signals).toMatchObject({ motion: "too-slow", gyroscope: "no-sensor" });
});

test("an outbox that cannot send keeps its newest five minutes", async () => {
  const stop = new AbortController();
  const outbox = new Outbox(
    { send: () => Promise.reject({ code: "UNREACHABLE" }), onFailure: async () => true },
    stop.signal,
  );
  const sending = outbox.add(
    Array.from({ length: 500 }, (_, sequence) => ({ sequence, packed: "x".repeat(4_000) })),
  );
  expect([outbox.waiting.length, outbox.waiting.at(-1).sequence]).toEqual([100, 499]);
  stop.abort();
  await sending;
});

import { expect, test } from "vitest";
import { simulateMotion } from "../../offline/simulated/motion.js";
import { simulateTouch } from "../../offline/simulated/touch.js";
import { simulateTyping } from "../../offline/simulated/typing.js";
import { drawPress, type Graph, typicalGraphs } from "./graphs.js";
import { cutPresses, newPressState } from "./presses.js";
import { isOnTheMove } from "./sensors.js";

const pressesOf = (samples) => cutPresses(samples, newPressState());

/** Reads a row back as the docs describe it. */
function readRow({ width, bits }: Graph, row: number) {
  const text = [...bits].map((byte) => byte.toString(2).padStart(8, "0")).join("");
  const pixels = text.slice(row * width, (row + 1) * width);
  const size = Number.parseInt(pixels.slice(2), 2) / 2 ** (width - 13);
  return { isSensor: pixels[0] === "1", value: pixels[1] === "1" ? -size : size };
}

function entryAt(times: number[]) {
  const each = (value: number) => Float32Array.from(times, () => value);
  const columns = { hold: each(80), offsetX: each(-3.25), offsetY: each(9000) };
  return { field: "pin", fixed: true, t: Float64Array.from(times), ...columns };
}

test("a keystroke graph's rows read back as the press's numbers", () => {
  const [t, ax, ay, az] = [Float64Array.of(0), ...[0, 6, 6].map((a) => Float32Array.of(a))];
  const [press] = pressesOf({ keys: [entryAt([0])], motion: { t, ax, ay, az } });
  const graph = drawPress(press);
  const band = (index: number) => readRow(graph, 14 * index);

  expect(readRow(graph, 13)).toEqual({ isSensor: false, value: 80 });
  expect([band(1).value, band(2).value]).toEqual([-3.25, expect.closeTo(2048, 7)]);
  expect(band(11)).toEqual({ isSensor: true, value: expect.closeTo(60 * Math.SQRT2, 7) });
  expect(band(12)).toEqual({ isSensor: false, value: 0 });
  expect(band(16).value).toBeCloseTo(45, 7);
});

test("only keys within 1,300 ms of each other make an interval", () => {
  const intervalOf = (times: number[]) => typicalGraphs([{ keys: [entryAt(times)] }])[1];

  expect(readRow(intervalOf([0, 1380]), 0).value).toBe(1300);
  expect(intervalOf([0, 1381])).toBeUndefined();
});

test("where a tap was, and which field was typed in, changes no pixel", () => {
  const touch = simulateTouch({ person: 1, seconds: 10, taps: 1 });
  const keys = simulateTyping({ person: 1, text: "password", entries: 1 });
  const at = (place: number) => touch.pointer.map(() => place);
  const graphsAt = (place: number, field: string) =>
    pressesOf({
      touch: { ...touch, x: at(place), y: at(place) },
      keys: keys.map((entry) => ({ ...entry, field })),
    }).map(drawPress);

  expect(graphsAt(50, "pin").length).toBeGreaterThan(15);
  expect(graphsAt(50, "pin")).toEqual(graphsAt(300, "other"));
});

test.each([
  ["walking", true],
  ["sitting", false],
])("a press while %s is on the move: %s", (activity, expected) => {
  const sitting = { person: 1, seconds: 10 };
  const motion = simulateMotion({ ...sitting, activity });
  const presses = pressesOf({ motion, touch: simulateTouch(sitting) }).slice(3);

  expect(new Set(presses.map(isOnTheMove))).toEqual(new Set([expected]));
});

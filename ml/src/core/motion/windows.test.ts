import type { Motion } from "@stillme/schema";
import { expect, test } from "vitest";
import { type MotionSimulation, simulateMotion } from "../../offline/simulated/motion.js";
import { spread } from "../math/statistics.js";
import { splitAxes } from "./window-shape.js";
import { cutWindows } from "./windows.js";

const record = (options: Partial<MotionSimulation> = {}) =>
  simulateMotion({ person: 1, activity: "walking", seconds: 10, ...options });
const windowsOf = (motion: Motion) => cutWindows(motion).units;
const contextsOf = (motion: Motion) => [...new Set(windowsOf(motion).map((unit) => unit.context))];

/** An upright phone whose x axis follows a curve of seconds. */
function upright(times: number[], curve: (seconds: number) => number): Motion {
  const t = Float64Array.from(times);
  const ax = Float32Array.from(t, (time) => curve(time / 1000));
  return { t, ax, ay: ax.map(() => 9.8), az: ax.map(() => 0) };
}
const timesAt = (rateHz: number) =>
  Array.from({ length: 6 * rateHz }, (_, i) => (1000 * i) / rateHz);
const sine = (hz: number) => (seconds: number) => Math.sin(2 * Math.PI * hz * seconds);

test("samples at 50 Hz pass unchanged into half-overlapping windows, at any time origin", () => {
  const motion = record({ start: 1_700_000_000_007 });
  const [first, second] = windowsOf(motion);

  expect(first).toMatchObject({ start: motion.t[0], end: motion.t[128], amount: 2.56 });
  expect(second).toMatchObject({ start: motion.t[64], end: motion.t[192], amount: 1.28 });
  expect(splitAxes(second.axes)[4]).toEqual(motion.gy?.slice(64, 192));
});

test.each([10, 33, 60, 500])("uneven samples at %i Hz follow the curve that made them", (rate) => {
  const times = timesAt(rate).map((time, i) => time + ((i % 3) * 200) / rate);
  const [, { axes, start }] = windowsOf(upright(times, sine(0.5)));

  const errors = splitAxes(axes)[0].map((x, i) => Math.abs(x - sine(0.5)(start / 1000 + i / 50)));
  expect(Math.max(...errors)).toBeLessThan(0.02);
});

test("vibration above 25 Hz does not alias into the band of walking", () => {
  const spreadAt = (hz: number) =>
    spread(splitAxes(windowsOf(upright(timesAt(500), sine(hz)))[1].axes)[0]);

  expect(spreadAt(2)).toBeGreaterThan(0.68);
  expect(spreadAt(48)).toBeLessThan(0.01);
  expect(spreadAt(73)).toBeLessThan(0.05);
});

test("unsorted and repeated samples make the same windows as tidy ones", () => {
  const motion = record();
  const untidy = Object.entries(motion).map(([name, values]) => [
    name,
    values.constructor.from([...values.toReversed(), ...values]),
  ]);

  expect(windowsOf(Object.fromEntries(untidy))).toEqual(windowsOf(motion));
});

test("samples that the stream has already passed are dropped", () => {
  const { tail } = cutWindows(record());

  expect(cutWindows(record({ take: 1 }), tail)).toEqual({ units: [], tail });
});

test("no window spans a gap, however long", () => {
  const { tail } = cutWindows(record());
  const resumed = record({ start: 1e14 });

  expect(cutWindows(resumed, tail).units).toEqual(windowsOf(resumed));
});

test("motion under 5 Hz makes no windows", () => {
  expect(windowsOf(record({ rateHz: 4.5 }))).toEqual([]);
  expect(windowsOf(record({ rateHz: 5 }))).toHaveLength(6);
});

test("single missing or absurd values are bridged", () => {
  const motion = record();
  motion.ax[40] = Number.NaN;
  motion.ay[90] = 3e38;
  motion.gz?.fill(Number.NaN, 200, 203);

  expect(contextsOf(motion)).toEqual(["moving"]);
  expect(windowsOf(motion)).toHaveLength(6);
  expect(windowsOf(motion).every(({ axes }) => axes.every((x) => Math.abs(x) < 50))).toBe(true);
});

test("a missing, empty or constant gyroscope is left out, in a context of its own", () => {
  const withGyroscope = (value: number) => {
    const column = new Float32Array(500).fill(value);
    return { ...record(), gx: column, gy: column, gz: column };
  };

  for (const motion of [record({ gyroscope: false }), ...[Number.NaN, 0, 0.1].map(withGyroscope)]) {
    expect(contextsOf(motion)).toEqual(["moving-no-gyro"]);
    expect(splitAxes(windowsOf(motion)[0].axes)).toHaveLength(3);
  }
});

test("sitting is still, and a flat phone or a stuck sensor is nothing", () => {
  const faint = (seconds: number) => 0.01 * sine(3)(seconds);

  expect(contextsOf(record({ activity: "sitting" }))).toEqual(["still"]);
  expect(contextsOf(upright(timesAt(50), faint))).toEqual(["still-no-gyro"]);
  expect(contextsOf(record({ activity: "flat" }))).toEqual([]);
  expect(contextsOf(upright(timesAt(50), () => 1))).toEqual([]);
});

test("a single jolt is not moving", () => {
  const { t, ax, ay } = upright(timesAt(50), (s) => (s > 3 && s < 3.5 ? 15 * sine(4)(s) : 0));

  expect(contextsOf({ t, ax, ay, az: ay })).toEqual(["still-no-gyro"]);
});

test("the tail stays small at any rate", () => {
  for (const rateHz of [50, 500, 5000]) {
    expect(cutWindows(record({ rateHz, seconds: 2.55 })).tail.length).toBeLessThan(6000);
  }
});

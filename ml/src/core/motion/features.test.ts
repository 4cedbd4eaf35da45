import { expect, test } from "vitest";
import { simulateMotion } from "../../offline/simulated/motion.js";
import { mirrorWindow, paceWindow, rotateWindow } from "./disturbances.js";
import { motionFeatures } from "./features.js";
import { splitAxes } from "./window-shape.js";
import { cutWindows } from "./windows.js";

const PER_CHANNEL = 16;
const CORRELATIONS_FROM = 12 * PER_CHANNEL;
const COHERENCY_FROM = CORRELATIONS_FROM + 66;
const LEVEL_FROM = COHERENCY_FROM + 90;
/** Of the features that only one context has. */
const OWN_FROM = LEVEL_FROM + 55;
const [{ axes }] = cutWindows(simulateMotion({ person: 1, activity: "walking", seconds: 3 })).units;
const [ax, ay] = splitAxes(axes).map((axis) => [...axis]);

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const average = (values: number[]) => sum(values) / values.length;
const deviation = (values: number[]) =>
  Math.sqrt(average(values.map((x) => x * x)) - average(values) ** 2);
const zScores = (values: number[]) => values.map((x) => (x - average(values)) / deviation(values));
const near = (values: Iterable<number>) => [...values].map((value) => expect.closeTo(value, 3));

const featuresOf = (window: Float32Array, from: number, to: number, context = "moving") => [
  ...motionFeatures(window, context).slice(from, to),
];

/** Each bin's real and imaginary part, by a plain Fourier sum. */
function fourier(channel: number[]) {
  const tapered = zScores(channel).map((x, i) => x * Math.sin((Math.PI * (i + 0.5)) / 128));
  const part = (bin: number, wave: (angle: number) => number) =>
    sum(tapered.map((x, i) => x * wave((-2 * Math.PI * bin * i) / 128))) / 64;
  return tapered.map((_, bin) => [part(bin, Math.cos), part(bin, Math.sin)]);
}

test("a channel's features match their definitions", () => {
  const z = zScores(ax);
  const powers = fourier(ax).map(([re, im]) => re ** 2 + im ** 2);
  const edges = [1, 3, 5, 7, 9, 12, 15, 19, 24, 31, 42, 65];

  expect(featuresOf(axes, 0, PER_CHANNEL)).toEqual(
    near([
      average(ax),
      Math.log(deviation(ax)),
      Math.log(sum(ax.slice(1).map((x, i) => (x - ax[i]) ** 2)) / 128) / 2,
      average(z.map((x) => x ** 3)),
      Math.log(average(z.map((x) => x ** 4))),
      ...edges.slice(1).map((to, i) => Math.log(sum(powers.slice(edges[i], to)) + 1e-5)),
    ]),
  );
});

test("a pair's features are its correlation and which channel leads", () => {
  const [x, y] = [zScores(ax), zScores(ay)];
  const atLag = (lag: number) => average(x.map((value, i) => value * (y[i + lag] ?? 0)));

  expect(featuresOf(axes, CORRELATIONS_FROM, CORRELATIONS_FROM + 1)).toEqual(near([atLag(0)]));
  expect(featuresOf(axes, OWN_FROM, OWN_FROM + 1, "still")).toEqual(near([atLag(3) - atLag(-3)]));
});

test("a pair's coherency in a band matches its definition", () => {
  const [x, y] = [ax, ay].map((channel) => fourier(channel).slice(1, 8));
  const size = Math.hypot(...x.flat()) * Math.hypot(...y.flat());
  const real = sum(x.map(([re, im], bin) => re * y[bin][0] + im * y[bin][1]));
  const imaginary = sum(x.map(([re, im], bin) => im * y[bin][0] - re * y[bin][1]));

  expect(featuresOf(axes, COHERENCY_FROM, COHERENCY_FROM + 2)).toEqual(
    near([real / size, imaginary / size]),
  );
});

test("a quarter turn about z takes x to y, for both sensors", () => {
  const before = splitAxes(axes);
  const after = splitAxes(rotateWindow(axes, [0, 0, Math.PI / 2]));

  for (const x of [0, 3]) {
    expect([...after[x]]).toEqual(near(before[x + 1].map((value) => -value)));
    expect([...after[x + 1]]).toEqual(near(before[x]));
    expect([...after[x + 2]]).toEqual(near(before[x + 2]));
  }
});

test("what is measured along and across gravity does not depend on how the phone sits", () => {
  const turned = rotateWindow(axes, [0.4, -1.1, 2]);
  const ranges = [
    [3 * PER_CHANNEL, 6 * PER_CHANNEL],
    [9 * PER_CHANNEL, 12 * PER_CHANNEL],
    [LEVEL_FROM, OWN_FROM],
    [OWN_FROM + 24, Infinity],
  ];

  for (const [from, to] of ranges) {
    expect(featuresOf(turned, from, to)).toEqual(near(featuresOf(axes, from, to)));
  }
});

test("a mirror reverses the turn about gravity, and keeps the bounce along it", () => {
  const skewsOf = (window: Float32Array) =>
    [3, 9].map((channel) => motionFeatures(window, "moving")[channel * PER_CHANNEL + 3]);
  const [bounce, turn] = skewsOf(axes);

  expect(skewsOf(mirrorWindow(axes))).toEqual(near([bounce, -turn]));
});

test("a faster pace reads each axis further on, and turns back at its end", () => {
  const [, y] = splitAxes(paceWindow(axes, 1.5));

  expect([y[1], y[2], y[100]]).toEqual(near([(ay[1] + ay[2]) / 2, ay[3], ay[104]]));
});

test.each([
  ["moving", 6, 507],
  ["still", 6, 469],
  ["moving-no-gyro", 3, 171],
  ["still-no-gyro", 3, 154],
])("constant channels give finite features when %s", (context, axisCount, count) => {
  const features = motionFeatures(new Float32Array(128 * axisCount), context);

  expect(features.filter(Number.isFinite)).toHaveLength(count);
});

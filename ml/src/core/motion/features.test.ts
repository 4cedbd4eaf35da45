import { expect, test } from "vitest";
import { simulateMotion } from "../../offline/simulated/motion.js";
import { motionFeatures } from "./features.js";
import { rotateWindow } from "./rotation.js";
import { splitAxes } from "./window-shape.js";
import { cutWindows } from "./windows.js";

const PER_CHANNEL = 23;
const [{ axes }] = cutWindows(simulateMotion({ person: 1, activity: "walking", seconds: 3 })).units;
const [ax, ay] = splitAxes(axes).map((axis) => [...axis]);

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const average = (values: number[]) => sum(values) / values.length;
const deviation = (values: number[]) =>
  Math.sqrt(average(values.map((x) => x * x)) - average(values) ** 2);
const zScores = (values: number[]) => values.map((x) => (x - average(values)) / deviation(values));
const near = (values: Iterable<number>) => [...values].map((value) => expect.closeTo(value, 3));

test("a channel's features match their definitions, with a plain Fourier sum", () => {
  const z = zScores(ax);
  const sorted = z.toSorted((a, b) => a - b);
  const tapered = z.map((x, i) => x * Math.sin((Math.PI * (i + 0.5)) / 128));
  const part = (bin: number, wave: (angle: number) => number) =>
    sum(tapered.map((x, i) => x * wave((2 * Math.PI * bin * i) / 128)));
  const powers = z.map((_, bin) => (part(bin, Math.cos) ** 2 + part(bin, Math.sin) ** 2) / 64 ** 2);
  const edges = [1, 3, 5, 7, 9, 12, 15, 19, 24, 31, 42, 65];

  expect([...motionFeatures(axes).slice(0, PER_CHANNEL)]).toEqual(
    near([
      average(ax),
      Math.log(deviation(ax)),
      Math.log(sum(ax.slice(1).map((x, i) => (x - ax[i]) ** 2)) / 128) / 2,
      average(z.map((x) => x ** 3)),
      Math.log(average(z.map((x) => x ** 4))),
      ...[2.54, 12.7, 31.75, 63.5, 95.25, 114.3, 124.46].map(
        (rank) =>
          sorted[Math.floor(rank)] * (1 - (rank % 1)) + sorted[Math.ceil(rank)] * (rank % 1),
      ),
      ...edges.slice(1).map((to, i) => Math.log(sum(powers.slice(edges[i], to)) + 1e-5)),
    ]),
  );
});

test("a pair's features are its correlation and which channel leads", () => {
  const [x, y] = [zScores(ax), zScores(ay)];
  const atLag = (lag: number) => average(x.map((value, i) => value * (y[i + lag] ?? 0)));

  expect([...motionFeatures(axes).slice(12 * PER_CHANNEL, 12 * PER_CHANNEL + 2)]).toEqual(
    near([atLag(0), atLag(3) - atLag(-3)]),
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

test("the channels along and across gravity do not depend on how the phone sits", () => {
  const [before, after] = [axes, rotateWindow(axes, [0.4, -1.1, 2])].map(motionFeatures);

  for (const first of [3, 9]) {
    const range = [first * PER_CHANNEL, (first + 3) * PER_CHANNEL];
    expect([...after.slice(...range)]).toEqual(near(before.slice(...range)));
  }
});

test("constant channels give finite features", () => {
  const features = motionFeatures(new Float32Array(axes.length));

  expect(features.filter(Number.isFinite)).toHaveLength(408);
});

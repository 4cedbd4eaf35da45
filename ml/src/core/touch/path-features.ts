import { mean } from "../math/statistics.js";
import { quantiles } from "../math/summaries.js";
import { isTap, type Point, TAP_REACH } from "./tracker.js";

export const PATH_FEATURES = 33;
const SHARES = [0.2, 0.5, 0.8];
/** In screens a second. It keeps the logarithm of a resting finger's speed finite. */
const SLOW = 0.05;

/** Where a swipe went and how its speed ran, or null for a tap. */
export function pathFeatures(all: Point[]): number[] | null {
  const placed = all.filter(([, x, y]) => Number.isFinite(x + y));
  const path = placed.filter(([time], index) => time !== placed[index + 1]?.[0]);
  if (path.length < 2 || isTap(path)) return null;
  const [[t0, x0, y0], [t1, x1, y1]] = [path[0], path[path.length - 1]];
  const reach = path.map(([, x, y]) => Math.hypot(x - x0, y - y0));

  const steps = path.slice(1).map(([time, x, y], index) => {
    const [before, dx, dy] = [path[index][0], x - path[index][1], y - path[index][2]];
    const [length, seconds] = [Math.hypot(dx, dy), (time - before) / 1000];
    return { time, length, seconds, speed: length / seconds };
  });
  const speeds = steps.map(({ speed }) => speed);
  const changes = steps.slice(1).map((step, i) => (step.speed - speeds[i]) / step.seconds);
  const length = steps.reduce((sum, step) => sum + step.length, 0);
  const chord = reach[reach.length - 1];
  const heading = Math.atan2(y1 - y0, x1 - x0);
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  // A thumb's arc bulges to the same side of the screen whichever way it swipes.
  const way = Math.sign(Math.abs(cos) > Math.abs(sin) ? cos : sin);
  const sideways = path.map(([, x, y]) => way * ((y - y0) * cos - (x - x0) * sin));
  const fastest = steps.reduce((best, step) => (step.speed > best.speed ? step : best));
  const setOff = path[reach.findIndex((distance) => distance > TAP_REACH)][0];
  const meanSpeed = (1000 * length) / (t1 - t0);
  const logSpeed = (speed: number) => Math.log(speed + SLOW);
  return [
    ...[x0, y0, x1, y1, (x0 + x1) / 2, (y0 + y1) / 2].map((position) => 4 * position),
    cos,
    sin,
    Math.cos(2 * heading),
    Math.sin(2 * heading),
    Math.log(length),
    Math.log(chord + TAP_REACH),
    Math.log(1.001 - chord / length),
    ...[meanSpeed, fastest.speed, ...quantiles(speeds, SHARES)].map(logSpeed),
    ...[speeds[0], mean(speeds.slice(0, 3)), mean(speeds.slice(-3))].map(logSpeed),
    speeds[speeds.length - 1] / fastest.speed,
    (fastest.time - t0) / (t1 - t0),
    Math.log(setOff - t0),
    Math.log(steps[0].time - t0),
    ...quantiles(changes, SHARES).map(Math.asinh),
    ...[...quantiles(sideways, [0, 0.5, 1]), mean(sideways)].map((d) => Math.asinh(100 * d)),
    reach[reach.length >> 1] / length,
  ];
}

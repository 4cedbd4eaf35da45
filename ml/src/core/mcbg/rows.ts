import { meanAndSpread } from "../math/summaries.js";
import { distanceBetween, type Spot } from "./density-peaks.js";
import type { Contact, Press } from "./presses.js";
import { readSensors, SENSORS, type Sensor } from "./sensors.js";

// The numbers that a graph's rows hold, in units that make them large enough to fill its bits.

/** One record. Those of the finger name no sensor. */
export interface Row {
  value: number;
  sensor?: Sensor;
}

/** The rows of one moment, and also those that are calculated from a whole press. */
export const ROWS_PER_MOMENT = 20;
export const INTERVAL_ROWS = 31;
const PERCENT = 100;

/** The finger and the sensors at evenly spaced times, from down to up. */
export function momentRows({ start, end, contacts, log }: Press, moments: number): Row[][] {
  return timesBetween(start, end, moments).map((time) => {
    const newest = contacts.findLastIndex(({ t }) => t <= time);
    const [from, now] = [contacts[Math.max(0, newest - 1)], contacts[Math.max(0, newest)]];
    const { spot, pressure, size, major, minor } = now;
    const speed = speedOf(distanceBetween(from.spot, spot), now.t - from.t);
    const sensed = readSensors(log, time);
    return [
      ...ofFinger([time - start, ...spot, speed, PERCENT * pressure, PERCENT * size, major, minor]),
      ...ofSensors((sensor) => sensed[sensor]),
    ];
  });
}

/** What is calculated from a whole press. It ends in the size where a slide strays furthest. */
export function calculatedRows(press: Press): Row[] {
  const { start, end, contacts, place, aim } = press;
  const [first, last] = [contacts[0].spot, contacts[contacts.length - 1].spot];
  const length = contacts
    .slice(1)
    .reduce((sum, { spot }, index) => sum + distanceBetween(contacts[index].spot, spot), 0);
  const detour = ({ spot }: Contact) => distanceBetween(first, spot) + distanceBetween(spot, last);
  const furthest = contacts.reduce((a, b) => (detour(b) > detour(a) ? b : a));
  const over = (measure: "pressure" | "size") =>
    meanAndSpread(contacts.map((contact) => PERCENT * contact[measure]));
  const sensed = sensedBetween(press, start, end);
  return [
    ...ofFinger([end - start, place, contacts.length, ...shift(aim, first), ...shift(first, last)]),
    ...ofFinger([length, speedOf(length, end - start), ...over("pressure"), ...over("size")]),
    ...ofSensors((sensor) => [sensed[sensor].spread]),
    ...ofFinger([detour(furthest) - distanceBetween(first, last), PERCENT * furthest.size]),
  ];
}

/** From the keystroke before to this one, or nothing if there was none. */
export function intervalRows(press: Press): Row[] | null {
  const { previous: before } = press;
  if (!before) return null;
  const [from, to] = [before.contacts[0], press.contacts[0]];
  const pair = (a: number, b: number) => [a, b, b - a];
  const sensed = sensedBetween(press, before.start, press.start);
  return [
    ...ofFinger([
      ...[press.start, press.end].flatMap((time) => [time - before.end, time - before.start]),
      ...pair(before.end - before.start, press.end - press.start),
      ...pair(PERCENT * from.pressure, PERCENT * to.pressure),
      ...pair(PERCENT * from.size, PERCENT * to.size),
      ...shift(from.spot, to.spot),
    ]),
    ...ofSensors((sensor) => [...sensed[sensor].means, sensed[sensor].spread]),
  ];
}

function sensedBetween({ log }: Press, start: number, end: number) {
  const readings = timesBetween(start, end, 12).map((time) => readSensors(log, time));
  const summarize = (sensor: Sensor) => {
    const axes = [0, 1, 2, 3].map((axis) =>
      meanAndSpread(readings.map((all) => all[sensor][axis])),
    );
    const spread = Math.hypot(...axes.slice(0, 3).map(([, width]) => width));
    return { means: axes.map(([level]) => level), spread };
  };
  return Object.fromEntries(SENSORS.map((sensor) => [sensor, summarize(sensor)]));
}

function timesBetween(start: number, end: number, count: number): number[] {
  return Array.from({ length: count }, (_, at) => start + ((end - start) * at) / (count - 1));
}

function shift(from: Spot, to: Spot): number[] {
  return [to[0] - from[0], to[1] - from[1], distanceBetween(from, to)];
}

/** Per tenth of a second. */
function speedOf(distance: number, ms: number): number {
  return (100 * distance) / ms;
}

function ofFinger(values: number[]): Row[] {
  return values.map((value) => ({ value }));
}

function ofSensors(valuesOf: (sensor: Sensor) => number[]): Row[] {
  return SENSORS.flatMap((sensor) => valuesOf(sensor).map((value) => ({ value, sensor })));
}

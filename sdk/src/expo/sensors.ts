import type { Api } from "@stillme/schema";
import { sleep } from "../core/backoff.js";
import type { Recorders } from "../core/recorders.js";
import type { SignalBoard } from "../core/signals.js";
import { fromExpoAcceleration, type Vector } from "../core/units.js";
import { deviceClock } from "./device-clock.js";
import type { ExpoModules, Sensor } from "./modules.js";

const MOTION_INTERVAL_MS = 20;
/** The gyroscope reports on its own, and its last reading stands for this long. */
const ROTATION_LASTS_MS = 100;
const FIRST_READING_MS = 1_000;

export interface SensorHost {
  modules: ExpoModules;
  recorders: Recorders;
  board: SignalBoard;
  now(): number;
  signal: AbortSignal;
}

export async function captureMotion({
  modules,
  recorders,
  board,
  now,
  signal,
}: SensorHost): Promise<void> {
  const { Accelerometer, Gyroscope } = modules.sensors;
  const timeOf = deviceClock(now);
  let rotation: { time: number; rates: Vector } | undefined;
  await listen(Gyroscope, MOTION_INTERVAL_MS, signal, ({ x, y, z, timestamp }) => {
    rotation = { time: timeOf(1000 * timestamp), rates: [x, y, z] };
  });
  const available = await listen(Accelerometer, MOTION_INTERVAL_MS, signal, (reading) => {
    const time = timeOf(1000 * reading.timestamp);
    const acceleration = fromExpoAcceleration(reading, modules.Platform.OS === "ios");
    const rates =
      rotation && Math.abs(time - rotation.time) < ROTATION_LASTS_MS ? rotation.rates : null;
    if (!acceleration) return;
    recorders.motion.add(time, acceleration, rates);
    board.countMotion(time, rotation !== undefined);
  });
  if (!available && !signal.aborted) board.setMotion("no-sensor");
}

/** Takes one reading of each context sensor that the plan lists, and switches it off again. */
export async function readContext(
  { modules, recorders }: SensorHost,
  plan: Api.SamplingPlan,
): Promise<void> {
  const { Magnetometer, Barometer, LightSensor } = modules.sensors;
  const wanted = <Source>(feature: Api.Feature, source: Source) =>
    plan.sensors.some((each) => each.feature === feature) ? source : undefined;
  const [field, air, light, level] = await Promise.all([
    readOnce(wanted("MAGNETOMETER", Magnetometer)),
    readOnce(wanted("PRESSURE", Barometer)),
    readOnce(wanted("LIGHT", LightSensor)),
    wanted("BATTERY", modules.battery)?.getBatteryLevelAsync(),
  ]);
  recorders.context.add({
    ...(field && { "magnetometer.size": Math.hypot(field.x, field.y, field.z) }),
    ...(air && { "pressure.hpa": air.pressure }),
    ...(light && { "light.lux": light.illuminance }),
    // It is -1 where the phone does not tell.
    ...(level !== undefined && level >= 0 && { "battery.level": level }),
  });
}

async function readOnce<Reading>(sensor?: Sensor<Reading>): Promise<Reading | undefined> {
  const done = new AbortController();
  let first: Reading | undefined;
  const available = await listen(sensor, FIRST_READING_MS / 5, done.signal, (reading) => {
    first = reading;
    done.abort();
  });
  if (available) await sleep(FIRST_READING_MS, done.signal);
  done.abort();
  return first;
}

async function listen<Reading>(
  sensor: Sensor<Reading> | undefined,
  intervalMs: number,
  signal: AbortSignal,
  listener: (reading: Reading) => void,
): Promise<boolean> {
  if (!sensor || !(await sensor.isAvailableAsync()) || signal.aborted) return false;
  sensor.setUpdateInterval(intervalMs);
  const subscription = sensor.addListener(listener);
  signal.addEventListener("abort", () => subscription.remove());
  return true;
}

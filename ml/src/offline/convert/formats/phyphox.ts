import { basename, dirname, join } from "node:path";
import { DataSetError } from "../../recordings/errors.js";
import { findHeader } from "../../recordings/table.js";
import { nameExports } from "../app-exports.js";
import { readColumns, required, text } from "../columns.js";
import type { Format } from "../format.js";
import { axes, motionTable, type Sensor } from "../sensors.js";
import { requireFiles, type Source, type SourceFile } from "../source.js";
import { inTimeOrder } from "../tables.js";

const TIME = "time (s)";
/** A column is "Acceleration x (m/s^2)", or only "X (m/s^2)" in a file named for its sensor. */
const SENSORS = [
  { file: "accelerometer.csv", quantity: "acceleration", unit: "m/s^2" },
  { file: "gyroscope.csv", quantity: "gyroscope", unit: "rad/s" },
  { file: "magnetometer.csv", quantity: "magnetic field", unit: "µt" },
];
const SENSOR_FILE = /\/(raw data|(linear )?accele\w+|gyroscope|magnetometer)\.csv$/i;

export const phyphox: Format = async function* (source) {
  const isLoneTable = source.files[0]?.path === source.path;
  const files = isLoneTable ? source.files : requireFiles(source, SENSOR_FILE, "Raw Data.csv");
  for (const { folder, ...recording } of nameExports(source, files)) {
    const own = files.filter(({ path, size }) => size > 0 && dirname(path) === folder);
    const toMs = await readClock(source, folder);
    const [acceleration, rotation, magnetism] = await Promise.all(
      SENSORS.map((sensor) => readSensor(own, sensor, toMs)),
    );
    const from = isLoneTable ? source.path : folder;
    if (!acceleration?.t.length) {
      const fix = 'record "Acceleration with g", or a new experiment with the accelerometer';
      throw new DataSetError(from, `has no acceleration with gravity; ${fix}`);
    }
    const motion = motionTable(acceleration, rotation, magnetism);
    yield { from, ...recording, device: await readModel(source, folder), tables: { motion } };
  }
};

async function readSensor(
  files: SourceFile[],
  sensor: (typeof SENSORS)[number],
  toMs: (seconds: number) => number,
): Promise<Sensor | undefined> {
  for (const file of files) {
    const name = basename(file.path).toLowerCase();
    if (name.startsWith("linear")) continue;
    const { names } = await findHeader(file, [TIME]);
    const prefixes = [`${sensor.quantity} `, ...(name === sensor.file ? [""] : [])];
    const prefix = prefixes.find((start) => names.includes(`${start}x (${sensor.unit})`));
    if (prefix === undefined) {
      if (name !== sensor.file) continue;
      throw new DataSetError(file.path, `the header lacks x (${sensor.unit})`);
    }
    const columns = axes((axis) => `${prefix}${axis} (${sensor.unit})`);
    const { seconds, ...values } = await readColumns(file, { seconds: required(TIME), ...columns });
    return inTimeOrder({ t: seconds.map(toMs), ...values });
  }
  return undefined;
}

/** An experiment's time stands still in a pause, which would join motions that lay apart. */
async function readClock(source: Source, folder: string): Promise<(seconds: number) => number> {
  const file = source.find(join(folder, "meta"), "time.csv");
  if (!file) return (seconds) => 1000 * seconds;
  const { event, own, wall } = await readColumns(file, {
    event: text("event"),
    own: required("experiment time"),
    wall: required("system time"),
  });
  const starts = [...event.keys()].filter((row) => event[row].toUpperCase() === "START");
  const lag = (row: number) => wall[row] - own[row];
  return (seconds) => {
    const start = starts.findLast((row) => own[row] <= seconds);
    return 1000 * (seconds + (start === undefined ? 0 : lag(start) - lag(starts[0])));
  };
}

async function readModel(source: Source, folder: string): Promise<string | undefined> {
  const file = source.find(join(folder, "meta"), "device.csv");
  if (!file) return undefined;
  const { names, values } = await readColumns(file, {
    names: text("property"),
    values: text("value"),
  });
  return values[names.indexOf("deviceModel")];
}

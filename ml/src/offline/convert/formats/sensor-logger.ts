import { DataSetError, quote, RowError } from "../../recordings/errors.js";
import { readTable } from "../../recordings/table.js";
import { nameExports } from "../app-exports.js";
import { readColumns, required } from "../columns.js";
import type { Format } from "../format.js";
import { add, axes, motionTable, type Sensor, scale } from "../sensors.js";
import { requireFiles, type SourceFile } from "../source.js";
import { inTimeOrder } from "../tables.js";

const SENSOR_FILE = /\/(accelerometer|totalacceleration|gravity|gyroscope|metadata)\.csv$/i;

export const sensorLogger: Format = async function* (source) {
  const files = requireFiles(source, SENSOR_FILE, "Accelerometer.csv");
  for (const { folder, ...recording } of nameExports(source, files)) {
    const read = (sensor: string) => readSensor(source.find(folder, `${sensor}.csv`));
    const metadata = source.find(folder, "Metadata.csv");
    const phone = metadata && (await readMetadata(metadata));

    // Only Android logs this file, so its sign is known.
    let acceleration = await read("TotalAcceleration");
    if (!acceleration) {
      const [linear, gravity] = [await read("Accelerometer"), await read("Gravity")];
      if (!linear || !gravity) {
        const fix = "record with both Accelerometer and Gravity switched on";
        throw new DataSetError(folder, `has no acceleration with gravity; ${fix}`);
      }
      if (!phone) {
        throw new DataSetError(folder, "has no Metadata.csv, which tells the acceleration's sign");
      }
      acceleration = scale(add(linear, gravity), phone.sign);
    }
    const motion = motionTable(acceleration, await read("Gyroscope"), await read("Magnetometer"));
    yield { from: folder, ...recording, device: phone?.device, tables: { motion } };
  }
};

async function readSensor(file: SourceFile | undefined): Promise<Sensor | undefined> {
  if (!file) return undefined;
  // Not `time`, whose nanoseconds a spreadsheet rounds away.
  const columns = { seconds: required("seconds_elapsed"), ...axes() };
  const { seconds, ...values } = await readColumns(file, columns);
  if (seconds.length === 0) return undefined;
  return inTimeOrder({ t: seconds.map((time) => 1000 * time), ...values });
}

/** iOS gives acceleration the other sign, unless the app was set to standardise it. */
async function readMetadata(file: SourceFile) {
  let phone: { device: string; sign: number } | undefined;
  await readTable(file, ["platform"], (columns) => (cells) => {
    const cell = (name: string) => cells[columns.get(name) ?? -1] ?? "";
    const [platform, standardised] = [cell("platform"), cell("standardisation")];
    if (!/^(ios|android)$/i.test(platform)) {
      throw new RowError(`platform is ${quote(platform)}, but must be ios or android`);
    }
    if (!/^(true|false|)$/i.test(standardised)) {
      throw new RowError(`standardisation is ${quote(standardised)}, but must be true or false`);
    }
    const isFlipped = /ios/i.test(platform) && !/true/i.test(standardised);
    phone = { device: cell("device name"), sign: isFlipped ? -1 : 1 };
  });
  return phone;
}

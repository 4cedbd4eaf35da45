import { DataSetError } from "../../recordings/errors.js";
import { type Column, readColumns, required, text } from "../columns.js";
import type { Format } from "../format.js";
import { axes, motionTable, type Sensor } from "../sensors.js";
import { requireFiles, type SourceFile } from "../source.js";
import { inTimeOrder, pickRows, whereTime } from "../tables.js";

/** The activities that someone with a phone does, by the set's letters and in order of name. */
const ACTIVITIES = {
  B: "jogging",
  D: "sitting",
  C: "stairs",
  E: "standing",
  F: "typing",
  A: "walking",
};
/** Between the half that enrolls and the half that tests. */
const GAP_MS = 10_000;
const LAYOUT = ["subject", "activity", "time", "x", "y", "z"];

export const wisdm: Format = async function* (source, warn) {
  const pattern = /\/data_(\d+)_accel_phone\.txt$/i;
  for (const file of requireFiles(source, pattern, "data_1600_accel_phone.txt")) {
    const [subject] = file.groups;
    const name = `data_${subject}_gyro_phone.txt`;
    const gyroscope = source.files.find(({ path }) => path.toLowerCase().endsWith(`/${name}`));
    if (!gyroscope) throw new DataSetError(source.path, `has no ${name}`);
    const [accelerations, rotations] = [await readSensor(file), await readSensor(gyroscope)];
    for (const [letter, activity] of Object.entries(ACTIVITIES)) {
      const halves = cutInHalves(accelerations(letter), rotations(letter));
      if (!halves) {
        warn(`${subject}'s ${activity} is left out: the two sensors share too little time`);
        continue;
      }
      for (const role of ["enroll", "test"] as const) {
        yield {
          from: file.path,
          person: `p${subject}`,
          name: `${activity}-${role}`,
          role,
          device: "android",
          tables: { motion: { ...halves[role], activity: halves[role].t.map(() => activity) } },
        };
      }
    }
  }
};

/** Gives the readings of an activity, by its letter. */
async function readSensor(file: SourceFile): Promise<(letter: string) => Sensor> {
  const { x, y, z } = axes();
  // Every line ends in a semicolon.
  const last: Column<number> = { ...z, read: (cell, as) => z.read(cell.replace(/;$/, ""), as) };
  const columns = { letters: text("activity"), ns: required("time"), x, y, z: last };
  const { letters, ns, ...values } = await readColumns(file, columns, LAYOUT);
  const all = { t: ns.map((time) => time / 1e6), ...values };
  return (letter) => {
    const rows = [...letters.keys()].filter((row) => letters[row].toUpperCase() === letter);
    return inTimeOrder(pickRows(all, rows));
  };
}

/** Of the time in which both sensors ran. */
function cutInHalves(acceleration: Sensor, rotation: Sensor) {
  const [first, last] = [rotation.t[0], rotation.t[rotation.t.length - 1]];
  const shared = motionTable(
    whereTime(acceleration, (t) => t >= first && t <= last),
    rotation,
  );
  const motion = { ...shared, t: shared.t.map((t) => t - shared.t[0]) };
  const length = motion.t.at(-1) ?? 0;
  if (length <= GAP_MS) return null;
  return {
    enroll: whereTime(motion, (t) => t < (length - GAP_MS) / 2),
    test: whereTime(motion, (t) => t > (length + GAP_MS) / 2),
  };
}

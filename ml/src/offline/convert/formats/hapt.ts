import { groupBy } from "../../../core/group-by.js";
import { DataSetError } from "../../recordings/errors.js";
import { coded, readColumns, required } from "../columns.js";
import { type Format, numbered, roleAt } from "../format.js";
import { axes, G, motionTable, scale } from "../sensors.js";
import { requireBeside, requireFiles, type SourceFile } from "../source.js";

const PERIOD_MS = 20;
const ACTIVITIES = {
  ...{ 1: "walking", 2: "upstairs", 3: "downstairs", 4: "sitting", 5: "standing", 6: "lying" },
  ...Object.fromEntries([7, 8, 9, 10, 11, 12].map((code) => [code, "transition"])),
};

export const hapt: Format = async function* (source) {
  const runs = requireFiles(source, /\/acc_(exp(\d+)_user(\d+)\.txt)$/i, "acc_exp01_user01.txt");
  const labels = await readLabels(requireBeside(source, runs[0], "labels.txt"));
  for (const [user, own] of groupBy(runs, ({ groups }) => groups[2])) {
    for (const [index, file] of own.entries()) {
      const [ending, run] = file.groups;
      const gyroscope = requireBeside(source, file, `gyro_${ending}`);
      const [acceleration, rotation] = [await readSensor(file), await readSensor(gyroscope)];
      if (rotation.t.length !== acceleration.t.length) {
        const counts = `has ${rotation.t.length} rows, but acc_${ending} has ${acceleration.t.length}`;
        throw new DataSetError(gyroscope.path, counts);
      }
      const activity = acceleration.t.map(() => "");
      for (const [row, labelled] of labels.run.entries()) {
        if (labelled !== Number(run)) continue;
        activity.fill(labels.activity[row], labels.first[row] - 1, labels.last[row]);
      }
      yield {
        from: file.path,
        person: numbered("p", user, 2),
        name: numbered("run", run, 2),
        role: roleAt(index, 1),
        device: "galaxy-s2",
        tables: { motion: { ...motionTable(scale(acceleration, G), rotation), activity } },
      };
    }
  }
};

async function readSensor(file: SourceFile) {
  const readings = await readColumns(file, axes(), ["x", "y", "z"]);
  return { t: readings.x.map((_, row) => row * PERIOD_MS), ...readings };
}

/** A label covers the rows from `first` to `last`, counted from 1. */
function readLabels(file: SourceFile) {
  const columns = {
    run: required("run"),
    activity: coded("activity", ACTIVITIES),
    first: required("first"),
    last: required("last"),
  };
  return readColumns(file, columns, ["run", "user", "activity", "first", "last"]);
}

import { groupBy } from "../../../core/group-by.js";
import { coded, readColumns, required } from "../columns.js";
import { type Format, numbered, roleAt } from "../format.js";
import { axes, motionTable } from "../sensors.js";
import { requireFiles, type SourceFile } from "../source.js";
import { readEvents, readKeys, readTouch } from "./hmog-events.js";

const SESSION = /^(.*\/(\d+)_session_(\d+))\/activity\.csv$/i;
const ACTIVITY_LAYOUT = [
  ...["id", "subjectid", "session_number", "start_time", "end_time"],
  ...["relative_start_time", "relative_end_time", "gesture_scenario", "taskid", "contentid"],
];

export const hmog: Format = async function* (source, warn) {
  const sessions = requireFiles(source, SESSION, "100669_session_1/Activity.csv");
  for (const [subject, own] of groupBy(sessions, ({ groups }) => groups[1])) {
    for (const [index, activities] of own.entries()) {
      const [folder, , session] = activities.groups;
      const find = (name: string) => source.find(folder, name);
      const [touches, presses] = [find("TouchEvent.csv"), find("KeyPressEvent.csv")];
      const tables = {
        motion: await readMotion(activities, find),
        touch: touches && (await readTouch(touches)),
        keys: presses && (await readKeys(presses, warn)),
      };
      if (!Object.values(tables).some(Boolean)) {
        warn(`${folder} is left out: it has no motion, touches or keys`);
        continue;
      }
      if (!tables.motion) warn(`${folder} has no motion: Accelerometer.csv is missing or empty`);
      yield {
        from: folder,
        person: `p${subject}`,
        name: numbered("session", session, 2),
        role: roleAt(index, own.length / 2),
        device: "galaxy-s4",
        screen: { width: 1080, height: 1920 },
        age: "adult",
        tables,
      };
    }
  }
};

async function readMotion(activities: SourceFile, find: (name: string) => SourceFile | undefined) {
  const readSensor = async (name: string) => {
    const file = find(name);
    return file && readEvents(file, axes(), ["x", "y", "z"]);
  };
  const acceleration = await readSensor("Accelerometer.csv");
  if (!acceleration) return undefined;
  const { id, label } = await readColumns(
    activities,
    { id: required("id"), label: coded("gesture_scenario", { 1: "sitting", 2: "walking" }) },
    ACTIVITY_LAYOUT,
  );
  return {
    ...motionTable(
      acceleration,
      await readSensor("Gyroscope.csv"),
      await readSensor("Magnetometer.csv"),
    ),
    activity: acceleration.task.map((task) => label[id.indexOf(task)] ?? ""),
  };
}

import { readColumns, required } from "../columns.js";
import { type Format, numbered, roleAt } from "../format.js";
import { add, axes, G, motionTable, scale } from "../sensors.js";
import { requireFiles, type Source, type SourceFile } from "../source.js";

const PERIOD_MS = 20;
const FIRST_TEST_TRIAL = 11;
const ACTIVITIES: Record<string, string> = {
  dws: "downstairs",
  ups: "upstairs",
  wlk: "walking",
  jog: "jogging",
  sit: "sitting",
  std: "standing",
};
/** The set's folders B and C repeat its trials with one sensor each. */
const TRIAL = /^(?!.*\/[BC]_\w+_data\b).*\/(dws|ups|wlk|jog|sit|std)_(\d+)\/sub_(\d+)\.csv$/i;

export const motionsense: Format = async function* (source, warn) {
  const trials = requireFiles(source, TRIAL, "dws_1/sub_1.csv")
    .map((file) => ({ file, trial: Number(file.groups[1]), subject: Number(file.groups[2]) }))
    .sort((a, b) => a.subject - b.subject || a.trial - b.trial);
  const ages = await readAges(source);
  if (ages.size === 0) warn("nobody has an age, since data_subjects_info.csv is missing");
  for (const { file, trial, subject } of trials) {
    if (subject === 1 && trial === 13) {
      warn(`${file.path} is left out: it is a copy of sit_5`);
      continue;
    }
    const motion = await readMotion(file);
    const activity = ACTIVITIES[file.groups[0].toLowerCase()];
    yield {
      from: file.path,
      person: numbered("p", subject, 2),
      name: numbered("trial", trial, 2),
      role: roleAt(trial, FIRST_TEST_TRIAL),
      device: "iphone-6s",
      age: ages.get(subject),
      tables: { motion: { ...motion, activity: motion.t.map(() => activity) } },
    };
  }
};

async function readMotion(file: SourceFile) {
  const sensors = ["gravity", "useracceleration", "rotationrate"];
  const wanted = sensors.flatMap((sensor) => Object.values(axes((axis) => `${sensor}.${axis}`)));
  const columns = await readColumns(file, Object.fromEntries(wanted.map((c) => [c.name, c])));
  const [gravity, user, rotation] = sensors.map((sensor) => {
    const [x, y, z] = [..."xyz"].map((axis) => columns[`${sensor}.${axis}`]);
    return { t: x.map((_, row) => row * PERIOD_MS), x, y, z };
  });
  return motionTable(scale(add(gravity, user), -G), rotation);
}

async function readAges(source: Source): Promise<Map<number, number>> {
  const file = source.files.find(({ path }) => /\/data_subjects_info\.csv$/i.test(path));
  if (!file) return new Map();
  const { code, age } = await readColumns(file, { code: required("code"), age: required("age") });
  return new Map(code.map((subject, row) => [subject, age[row]]));
}

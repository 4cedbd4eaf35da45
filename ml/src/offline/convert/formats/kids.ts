import { text } from "node:stream/consumers";
import { groupBy } from "../../../core/group-by.js";
import { readColumns, required } from "../columns.js";
import type { Format } from "../format.js";
import { add, axes, clockOffset, motionTable } from "../sensors.js";
import { requireFiles, type Source, type SourceFile } from "../source.js";
import { concat, inTimeOrder, whereTime } from "../tables.js";
import { type Gesture, readGestures, touchTable } from "./kids-touch.js";

const TOUCH_FILE = /^(.*\/((?:kid|parent)\d+))\/touch\/[^/]+\/[^/]+\.json$/i;
const SENSOR_LAYOUT = ["utc", "ns", "x", "y", "z", "app"];
/** How much motion is kept before a recording's first touch and after its last. */
const MARGIN_MS = 1000;

export const kids: Format = async function* (source, warn) {
  const files = requireFiles(source, TOUCH_FILE, "Kids/Kid1/Touch/SESSION/TIME.json");
  const ages = await readAges(source);
  for (const [folder, own] of groupBy(files, ({ groups }) => groups[0])) {
    const person = own[0].groups[1].toLowerCase();
    const sessions = await Promise.all(own.map(readGestures));
    const gestures: Gesture[] = sessions.flatMap(({ gestures }) => gestures);
    if (gestures.length < 2) {
      warn(`${folder} is left out: it has fewer than two gestures`);
      continue;
    }
    const moved = await readMotion(source, folder);
    if (!moved) warn(`${folder} has no motion: its Gravity or LinearAcceleration is missing`);
    const half = Math.floor(gestures.length / 2);
    const halves = { enroll: gestures.slice(0, half), test: gestures.slice(half) };
    let taken = -Infinity;
    for (const role of ["enroll", "test"] as const) {
      const touch = touchTable(halves[role], moved?.origin ?? 0);
      const start = Math.max(touch.t[0] - MARGIN_MS, taken);
      const end = touch.t[touch.t.length - 1] + MARGIN_MS;
      taken = end;
      yield {
        from: folder,
        person,
        name: role,
        role,
        device: "nexus-6",
        screen: sessions[0].screen,
        age: person.startsWith("parent") ? "adult" : (ages.get(person) ?? "minor"),
        tables: { touch, motion: moved && whereTime(moved.motion, (t) => t > start && t <= end) },
      };
    }
  }
};

/** The set gives the children's ages in a table in its README. */
async function readAges(source: Source): Promise<Map<string, number>> {
  const readme = source.files.find(({ path }) => /\/readme\.md$/i.test(path));
  const notes = readme ? (await text(await readme.open())).toLowerCase() : "";
  const rows = notes.matchAll(/^\|\s*(kid\d+)\s*\|\s*(\d+(?:\.\d+)?)\s*\|/gm);
  return new Map([...rows].map(([, person, age]) => [person, Number(age)]));
}

/** Times count from the first reading, whose time on the clock of the touches is `origin`. */
async function readMotion(source: Source, folder: string) {
  const files = source.files.filter(({ path }) => path.startsWith(`${folder}/`));
  const sessions = groupBy(files, ({ path }) => /\/sensors\/([^/]+)\//i.exec(path)?.[1]);
  const motions = [];
  let origin: number | undefined;
  for (const session of sessions.values()) {
    // The set's Accelerometer files lack gravity.
    const gravity = await readSensor(session, "gravity");
    const linear = await readSensor(session, "linearacceleration");
    if (!gravity || !linear) continue;
    const motion = motionTable(add(gravity, linear), await readSensor(session, "gyroscope"));
    const start = gravity.t[0] + clockOffset(gravity.t, gravity.utc);
    origin ??= start;
    const shift = start - origin - gravity.t[0];
    motions.push({ ...motion, t: motion.t.map((t) => t + shift) });
  }
  if (origin === undefined) return undefined;
  return { origin, motion: inTimeOrder(concat(motions)) };
}

async function readSensor(session: SourceFile[], sensor: string) {
  const pattern = new RegExp(`/${sensor}/[^/]+\\.txt$`, "i");
  const columns = { utc: required("utc"), ns: required("ns"), ...axes() };
  const parts = [];
  for (const file of session.filter(({ path, size }) => size > 0 && pattern.test(path))) {
    parts.push(await readColumns(file, columns, SENSOR_LAYOUT));
  }
  if (parts.length === 0) return undefined;
  const { ns, ...readings } = concat(parts);
  return inTimeOrder({ t: ns.map((time) => time / 1e6), ...readings });
}

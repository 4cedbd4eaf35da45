import { measured, readColumns, required, text } from "../columns.js";
import { type Format, NEXUS_7, numbered, roleAt } from "../format.js";
import { requireFiles } from "../source.js";
import { concat, inTimeOrder, splitBy } from "../tables.js";

const PASSWORD_TYPES = { easy: 0, strong: 1 };
const COLUMNS = {
  types: required("passwordtype"),
  users: required("userid"),
  sessions: required("sessionid"),
  entry: required("repetition"),
  t: required("downtime"),
  up: measured("uptime"),
  key: text("key"),
  x: measured("rawx"),
  y: measured("rawy"),
  pressure: measured("pressure"),
  size: measured("fingerarea"),
  ax: measured("gravityx"),
  ay: measured("gravityy"),
  az: measured("gravityz"),
};

export function mobikey(password: keyof typeof PASSWORD_TYPES): Format {
  return async function* (source) {
    const tablets = [];
    for (const file of requireFiles(source, /\/keystrokes\.csv$/i, "Keystrokes.csv")) {
      tablets.push(await readColumns(file, COLUMNS));
    }
    const { types, ...all } = concat(tablets);
    const typed = new Map(splitBy(all, types)).get(PASSWORD_TYPES[password]);
    if (!typed) return;
    const { users, ...presses } = typed;
    for (const [user, { sessions, ...own }] of splitBy(presses, users)) {
      const sittings = splitBy(own, sessions).map(([, sitting]) => inTimeOrder(sitting));
      const enrolling = countEnrolling(sittings.map(({ entry }) => new Set(entry).size));
      for (const [index, { entry, t, ax, ay, az, ...keys }] of sittings.entries()) {
        yield {
          from: source.path,
          person: numbered("p", user, 4),
          name: numbered("sitting", index + 1, 2),
          role: roleAt(index, enrolling),
          ...NEXUS_7,
          tables: { keys: { entry, down: t, ...keys }, motion: { t, ax, ay, az } },
        };
      }
    }
  };
}

/** How many sittings come nearest to two thirds of the entries, with one left to test. */
function countEnrolling(entries: number[]): number {
  const total = entries.reduce((sum, count) => sum + count, 0);
  let [sittings, enrolled] = [1, entries[0]];
  while (sittings < entries.length - 1 && 3 * (enrolled + entries[sittings] / 2) < 2 * total) {
    enrolled += entries[sittings++];
  }
  return sittings;
}

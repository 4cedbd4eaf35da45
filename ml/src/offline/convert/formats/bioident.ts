import { coded, measured, readColumns, required } from "../columns.js";
import { DAY_MS, type Format, NEXUS_7, numbered, roleAt } from "../format.js";
import { requireFiles } from "../source.js";
import { inTimeOrder, splitBy } from "../tables.js";

/** Nearly everyone used this tablet, so a model cannot tell people by their device. */
const DEVICE_ID = 7;

export const bioident: Format = async function* (source) {
  for (const file of requireFiles(source, /\/rawdata\.csv$/i, "rawdata.csv")) {
    const { devices, ...events } = await readColumns(file, {
      devices: required("device_id"),
      users: required("user_id"),
      t: required("time"),
      phase: coded("action", { 0: "down", 1: "up", 2: "move" }),
      x: measured("x_coor"),
      y: measured("y_coor"),
      pressure: measured("pressure"),
      size: measured("finger_area"),
    });
    const onTablet = new Map(splitBy(events, devices)).get(DEVICE_ID);
    if (!onTablet) continue;
    const { users, ...touches } = inTimeOrder(onTablet);
    for (const [user, own] of splitBy(touches, users)) {
      const days = splitBy(
        own,
        own.t.map((t) => Math.floor(t / DAY_MS)),
      );
      for (const [index, [, { t, ...touch }]] of days.entries()) {
        yield {
          from: file.path,
          person: numbered("p", user, 3),
          name: `day${index + 1}`,
          role: roleAt(index, days.length - 1),
          ...NEXUS_7,
          tables: { touch: { t, pointer: t.map(() => 0), ...touch } },
        };
      }
    }
  }
};

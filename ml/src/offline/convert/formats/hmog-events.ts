import { groupBy } from "../../../core/group-by.js";
import { quantiles } from "../../../core/math/summaries.js";
import { type Column, coded, measured, readColumns, required } from "../columns.js";
import { clockOffset } from "../sensors.js";
import type { SourceFile } from "../source.js";
import { inTimeOrder, type Table } from "../tables.js";

/** An event's own time is trusted if it usually agrees this well with the time it was logged. */
const AGREEMENT_MS = 500;

/** Reads one of HMOG's event files, whose `own` columns lie between those that all of them have. */
export async function readEvents<Wanted extends Record<string, Column<number> | Column<string>>>(
  file: SourceFile,
  wanted: Wanted,
  own: string[],
) {
  const shared = {
    logged: required("systime"),
    happened: required("eventtime"),
    task: required("activityid"),
  };
  const layout = ["systime", "eventtime", "activityid", ...own, "phone_orientation"];
  const read = await readColumns(file, { ...shared, ...wanted }, layout);
  const { logged, happened, task } = read as Record<keyof typeof shared, number[]>;
  const events = { ...read, task, t: eventTimes(happened, logged) };
  return inTimeOrder(events as typeof events & Table);
}

/** EventTime is the exact one, but its unit and origin differ by file. Systime shows both. */
function eventTimes(happened: number[], logged: number[]): number[] {
  const spread = (times: number[]) => quantiles(times, [0.1, 0.9]).reduce((a, b) => b - a);
  const perMs = 1000 ** Math.round(Math.log10(spread(happened) / spread(logged)) / 3);
  const inMs = happened.map((time) => time / perMs);
  const offset = clockOffset(inMs, logged);
  const times = inMs.map((time) => time + offset);
  const errors = times.map((time, row) => Math.abs(time - logged[row]));
  return quantiles(errors, [0.9])[0] <= AGREEMENT_MS ? times : logged;
}

/** Android's codes. From 5 on, a finger comes or goes while another stays. */
const ACTIONS = { 0: "down", 1: "up", 2: "move", 3: "up", 5: "joins", 6: "leaves" };

export async function readTouch(file: SourceFile) {
  const { t, pointer, action, x, y, pressure, size } = await readEvents(
    file,
    {
      pointer: required("pointerid"),
      action: coded("actionid", ACTIONS),
      x: measured("x"),
      y: measured("y"),
      pressure: measured("pressure"),
      size: measured("contact_size"),
    },
    ["pointer_count", "pointerid", "actionid", "x", "y", "pressure", "contact_size"],
  );
  // A code belongs to the whole event, so the finger that stays may carry it too.
  const phase = [...action];
  for (const rows of groupBy(t.keys(), (row) => pointer[row]).values()) {
    for (const [index, row] of rows.entries()) {
      const wasDown = index > 0 && phase[rows[index - 1]] !== "up";
      const goesOn = ["move", "up", "leaves"].includes(action[rows[index + 1]]);
      if (action[row] === "joins") phase[row] = wasDown ? "move" : "down";
      if (action[row] === "leaves") phase[row] = goesOn ? "move" : "up";
    }
  }
  return { t, pointer, phase, x, y, pressure, size };
}

/** A release that comes later than this belongs to another press. */
const LONGEST_HOLD_MS = 2000;

/** One entry for each task. Which keys were pressed is left out: no position comes with them. */
export async function readKeys(file: SourceFile, warn: (message: string) => void) {
  const { t, task, type, key } = await readEvents(
    file,
    { type: coded("presstype", { 0: "0", 1: "1" }), key: required("keyid") },
    ["presstype", "keyid"],
  );
  const pairUp = (downType: string) => {
    const held = new Map<number, number>();
    const presses: { row: number; up: number }[] = [];
    for (const row of t.keys()) {
      if (type[row] === downType) held.set(key[row], presses.push({ row, up: Number.NaN }) - 1);
      else {
        const press = presses[held.get(key[row]) ?? -1];
        if (press && t[row] - t[press.row] <= LONGEST_HOLD_MS) press.up = t[row];
        held.delete(key[row]);
      }
    }
    return { presses, paired: presses.filter(({ up }) => !Number.isNaN(up)).length };
  };
  // Loaders disagree on which PressType is down. The right one is followed by its key's release.
  const [{ presses, paired }] = [pairUp("0"), pairUp("1")].sort((a, b) => b.paired - a.paired);
  if (paired === 0) {
    warn(`${file.path} is left out: no key in it is both pressed and released`);
    return undefined;
  }
  return {
    entry: presses.map(({ row }) => task[row]),
    fixed: presses.map(() => "false"),
    down: presses.map(({ row }) => t[row]),
    up: presses.map(({ up }) => up),
  };
}

import { KEY_COLUMNS, type KeyEntry, type Samples } from "@stillme/schema";
import type { Unit } from "../family.js";
import { toFeatures } from "../math/summaries.js";
import { EMPTY_LOG, extendLog, logBetween, type MotionLog } from "../motion/motion-log.js";
import { rowsInTimeOrder } from "../motion/resampler.js";
import { fixedTextFeatures, keyColumns, summaryFeatures } from "./features.js";

/**
 * A fixed text, in the context `fixed-KEYS-FIELD`, or a run of free text, in the context `free`.
 * `-times-only` is added where the client knows only when keys went down, as in a browser.
 */
export interface Entry extends Unit {
  features: Float32Array;
}

export interface EntryState {
  log: MotionLog;
}

const TIMES_ONLY = "-times-only";
const FEWEST_KEYS = 4;
/** A longer fixed text is read as free text, which bounds the size of a model. */
const MAX_FIXED_KEYS = 32;
/** Free text is cut into runs of this many keys or more. */
const RUN_KEYS = 16;
const MAX_ENTRIES_PER_BATCH = 64;
const MAX_FIELD_LENGTH = 40;
const LOG_STEP_MS = 125;
/** Keys that are older than this when their entry ends have no tilt. */
const LOG_MS = 15_000;

export function newEntryState(): EntryState {
  return { log: EMPTY_LOG };
}

/** The units of a batch's entries, which arrive whole. It updates the state. */
export function cutEntries({ keys = [], motion }: Samples, state: EntryState): Entry[] {
  const log = extendLog(state.log, motion, LOG_STEP_MS);
  state.log = logBetween(log, (log.t.at(-1) ?? -Infinity) - LOG_MS);
  return keys
    .flatMap(runsOf)
    .slice(0, MAX_ENTRIES_PER_BATCH)
    .map(({ entry, rows, context, entryEnd }): Entry => {
      const columns = keyColumns(entry, rows, logBetween(log, entryEnd - LOG_MS));
      const describe = isFixedText(context) ? fixedTextFeatures : summaryFeatures;
      const [start, end] = [entry.t[rows[0]], entry.t[rows[rows.length - 1]]];
      const features = toFeatures(describe(columns));
      return { signal: "keys", context, start, end, amount: 1, features };
    });
}

export function isFixedText(context: string): boolean {
  return context.startsWith("fixed");
}

export function hasTimesOnly(context: string): boolean {
  return context.endsWith(TIMES_ONLY);
}

function runsOf(entry: KeyEntry) {
  const all = rowsInTimeOrder(entry.t);
  const entryEnd = entry.t[all[all.length - 1]];
  // Text that arrives all at once was pasted or filled in.
  if (all.length < FEWEST_KEYS || entryEnd === entry.t[all[0]]) return [];
  const suffix = KEY_COLUMNS.some(({ name }) => entry[name]?.some(Number.isFinite))
    ? ""
    : TIMES_ONLY;
  if (entry.fixed && all.length <= MAX_FIXED_KEYS) {
    // With the length in the context, a mistyped entry meets no model and gives no evidence.
    const context = `fixed-${all.length}-${plainName(entry.field)}${suffix}`;
    return [{ entry, rows: all, context, entryEnd }];
  }
  const runs = Math.max(1, Math.floor(all.length / RUN_KEYS));
  const edge = (run: number) => Math.round((run * all.length) / runs);
  return Array.from({ length: runs }, (_, run) => {
    return { entry, rows: all.slice(edge(run), edge(run + 1)), context: `free${suffix}`, entryEnd };
  });
}

/** The app's text ends up in keys, logs and tables. */
function plainName(field: string): string {
  return field.slice(0, MAX_FIELD_LENGTH).replace(/[^\p{L}\p{N}._-]/gu, "_");
}

import type { Signal } from "@stillme/schema";
import type { DecisionPolicy, Family } from "../../core/index.js";
import { quote } from "../recordings/errors.js";

/** How much one trial sees. */
export interface Span {
  count: number;
  unit: "s" | "strokes" | "entries" | "readings";
}

/** The usual span for each signal. */
export const SPANS: Record<Signal, Span> = {
  motion: { count: 10, unit: "s" },
  touch: { count: 10, unit: "strokes" },
  keys: { count: 1, unit: "entries" },
  context: { count: 10, unit: "readings" },
};

const SINGULAR = { s: "s", strokes: "stroke", entries: "entry", readings: "reading" };

export function describeSpan({ count, unit }: Span): string {
  return `${count} ${count === 1 ? SINGULAR[unit] : unit}`;
}

export interface EvaluationOptions {
  family: Family;
  span: Span;
  /** The labels of the test rows that make trials. Without it, all rows do. */
  activities?: readonly string[];
  /** Without it, all that the family reads. */
  signals?: readonly Signal[];
  /** Trains only the first so many owners. The others still act as impostors. */
  owners?: number;
  /** At most so many background people; 0 is a tenant's first user. */
  background?: number;
  client?: "native" | "web";
  /** Cleans each enrollment first, where there is a background. */
  triTraining?: boolean;
  /** For the live decision. Without it, the default policy. */
  policy?: DecisionPolicy;
  onProgress?(message: string): void;
}

const ACTIVITY_GROUPS = new Map([
  ["moving", ["walking", "upstairs", "downstairs", "stairs", "jogging"]],
  ["still", ["sitting", "standing", "lying", "typing"]],
]);

/** The labels that a name stands for: a group's, or its own. */
export function labelsOf(activity: string): string[] {
  return ACTIVITY_GROUPS.get(activity) ?? [activity];
}

/** Refuses an activity that picks no row, since a slip in a list would go unnoticed. */
export function checkActivities(activities: readonly string[], present: ReadonlySet<string>): void {
  const absent = activities.find((name) => !labelsOf(name).some((label) => present.has(label)));
  if (absent === undefined) return;
  const labels = [...present]
    .filter((label) => label !== "")
    .sort()
    .map(quote);
  const hint = labels.length > 0 ? `their labels are ${labels.join(", ")}` : "they have no labels";
  throw new Error(`no test recording has the activity ${quote(absent)}; ${hint}`);
}

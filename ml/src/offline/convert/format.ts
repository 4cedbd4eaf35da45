import type { Signal } from "@stillme/schema";
import type { Role, Screen } from "../recordings/manifest.js";
import type { Source } from "./source.js";
import type { Table } from "./tables.js";

export interface ConvertedRecording {
  /** The path that it came from, for messages. */
  from: string;
  person: string;
  name: string;
  role: Role;
  device?: string;
  screen?: Screen;
  age?: number | "adult" | "minor";
  /** With the columns and units of a data set's files. */
  tables: Partial<Record<Signal, Table>>;
}

/** Reads a source one recording at a time, and tells `warn` of whatever it leaves out. */
export type Format = (
  source: Source,
  warn: (message: string) => void,
) => AsyncIterable<ConvertedRecording>;

export const DAY_MS = 86_400_000;

/** The tablet of both BioIdent and MOBIKEY. */
export const NEXUS_7 = { device: "nexus-7", screen: { width: 800, height: 1205 } };

/** A name that sorts by its number: `numbered("p", 7, 2)` is `p07`. */
export function numbered(prefix: string, number: number | string, digits: number): string {
  return prefix + String(Number(number)).padStart(digits, "0");
}

/** The role of one of a person's recordings, if those before `enrolling` enroll. */
export function roleAt(index: number, enrolling: number): Role {
  return index < enrolling ? "enroll" : "test";
}

import type { IntervalFragment, Signal } from "@/api/operations";

const LOCALE = "en";
const UNITS: [Intl.RelativeTimeFormatUnit, number][] = [
  ["day", 86_400_000],
  ["hour", 3_600_000],
  ["minute", 60_000],
];

export const count = (value: number) => value.toLocaleString(LOCALE);

export const plural = (value: number, noun: string) =>
  `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

export const percent = (share: number, digits = 1) => `${(100 * share).toFixed(digits)}%`;

export const interval = ({ low, high }: Omit<IntervalFragment, "value">) =>
  `${(100 * low).toFixed(1)}–${percent(high)}`;

export const timeOfDay = (at: string | number, timeStyle: "short" | "medium" = "medium") =>
  new Date(at).toLocaleTimeString(LOCALE, { timeStyle, hour12: false });

export const day = (at: string | number) =>
  new Date(at).toLocaleDateString(LOCALE, { month: "short", day: "numeric" });

export const moment = (at: string | number) =>
  new Date(at).toLocaleString(LOCALE, { dateStyle: "medium", timeStyle: "medium", hour12: false });

export function relative(at: string): string {
  const ms = Date.parse(at) - Date.now();
  const unit = UNITS.find(([, length]) => Math.abs(ms) >= length);
  if (!unit) return ms > 5_000 ? "in a moment" : "just now";
  return new Intl.RelativeTimeFormat(LOCALE).format(Math.trunc(ms / unit[1]), unit[0]);
}

export function duration(from: string, to: string): string {
  const seconds = Math.round((Date.parse(to) - Date.parse(from)) / 1000);
  return seconds < 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}

/** PROFILE_RESET and resetProfile become "Profile reset" and "Reset profile". */
export function words(name: string): string {
  const spaced = name.replace(/([a-z])([A-Z])/g, "$1 $2").replaceAll("_", " ");
  return spaced.charAt(0).toUpperCase() + spaced.slice(1).toLowerCase();
}

export const SIGNALS: Record<Signal, { label: string; unit: string; color: string }> = {
  MOTION: { label: "Motion", unit: "s", color: "indigo.5" },
  TOUCH: { label: "Touch", unit: "strokes", color: "blue.4" },
  KEYS: { label: "Typing", unit: "entries", color: "violet.4" },
  CONTEXT: { label: "Context", unit: "readings", color: "gray.5" },
};

export const slotName = ({ signal, context }: { signal: Signal; context: string }) =>
  `${SIGNALS[signal].label} · ${context}`;

export const amountOf = (signal: Signal, amount: number) =>
  `${count(Math.round(amount))} ${SIGNALS[signal].unit}`;

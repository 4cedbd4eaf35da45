import type { Signal } from "@stillme/schema";

/** EchoIA's twelve features. A context column belongs to the one that starts its name. */
export const FEATURES = [
  "accelerometer",
  "orientation",
  "magnetometer",
  "gyroscope",
  "touch",
  "light",
  "pressure",
  "temperature",
  "gps",
  "microphone",
  "battery",
  "wifi",
] as const;

export type Feature = (typeof FEATURES)[number];
export type ByFeature = Partial<Record<Feature, number>>;

export const FEATURES_OF: Record<Signal, readonly Feature[]> = {
  motion: ["accelerometer", "orientation", "gyroscope"],
  touch: ["touch"],
  keys: ["touch"],
  context: FEATURES.filter((feature) => feature !== "touch"),
};

/** Always in use, at no less than their measured weight, whatever the user or the feedback says. */
export const RESERVED_FEATURES: readonly Feature[] = ["touch"];

/** Apart from the formats' code, so that listing them loads none of it. */
export const FORMAT_NAMES = [
  "hapt",
  "motionsense",
  "wisdm",
  "kids",
  "bioident",
  "mobikey-easy",
  "mobikey-strong",
  "extrasensory",
  "hmog",
  "sensor-logger",
  "phyphox",
] as const;

export type FormatName = (typeof FORMAT_NAMES)[number];

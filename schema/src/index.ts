export { KEY_COLUMNS, MOTION_COLUMNS, TOUCH_COLUMNS } from "./columns.js";
export type { DeviceModelClaims } from "./device-model.js";
export { SampleFormatError } from "./format.js";
export type * as Api from "./graphql.js";
export { packSamples } from "./pack.js";
export * from "./samples.js";
export * from "./slice.js";
export { unpackSamples } from "./unpack.js";

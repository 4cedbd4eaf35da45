import { measured, readColumns, required } from "../columns.js";
import { DAY_MS, type Format, numbered, roleAt } from "../format.js";
import { requireFiles } from "../source.js";
import { inTimeOrder, splitBy } from "../tables.js";

const XYZ = (name: string) => [..."xyz"].map((axis) => `${name}_${axis}`);
const under = (group: string, prefix: string, names: string[]) =>
  names.map((name) => [`${group}.${name}`, `${prefix}:${name}`]);

/** Our name and the set's. The groups are EchoIA's features. */
export const COLUMNS = [
  ...under("accelerometer", "raw_acc:magnitude_stats", ["mean", "std"]),
  ...under("accelerometer", "raw_acc:magnitude_stats", ["percentile25", "percentile75"]),
  ...under("accelerometer", "raw_acc:3d", XYZ("std")),
  ...under("orientation", "raw_acc:3d", XYZ("mean")),
  ...under("gyroscope", "proc_gyro:magnitude_stats", ["mean", "std"]),
  ...under("gyroscope", "proc_gyro:3d", XYZ("std")),
  ...under("magnetometer", "raw_magnet:magnitude_stats", ["mean", "std"]),
  ...under("magnetometer", "raw_magnet:3d", [...XYZ("mean"), ...XYZ("std")]),
  ...under("gps", "location", ["min_altitude", "max_altitude", "max_speed"]),
  ...under("gps", "location", ["best_horizontal_accuracy", "log_diameter"]),
  ...[..."01234567"].map((n) => [`microphone.mfcc${n}_mean`, `audio_naive:mfcc${n}:mean`]),
  ...under("microphone", "audio_properties", ["max_abs_value"]),
  ["battery.battery_state_is_charging", "discrete:battery_state:is_charging"],
  ...under("battery", "lf_measurements", ["battery_level"]),
  ["wifi.wifi_status_is_reachable_via_wifi", "discrete:wifi_status:is_reachable_via_wifi"],
  ...under("light", "lf_measurements", ["light", "screen_brightness"]),
  ...under("pressure", "lf_measurements", ["pressure"]),
  ...under("temperature", "lf_measurements", ["temperature_ambient"]),
];

export const extrasensory: Format = async function* (source) {
  const pattern = /\/([^/]+)\.features_labels\.csv(?:\.gz)?$/i;
  const files = requireFiles(source, pattern, "UUID.features_labels.csv.gz");
  const uuids = [...new Set(files.map(({ groups }) => groups[0]))].sort();
  const wanted = Object.fromEntries(COLUMNS.map(([ours, theirs]) => [ours, measured(theirs)]));
  for (const file of files) {
    const number = uuids.indexOf(file.groups[0]) + 1;
    const read = await readColumns(file, { t: required("timestamp"), ...wanted });
    const readings = inTimeOrder({ ...read, t: read.t.map((seconds) => 1000 * seconds) });
    const days = splitBy(
      readings,
      readings.t.map((t) => Math.floor((t - readings.t[0]) / DAY_MS)),
    );
    for (const [index, [, context]] of days.entries()) {
      yield {
        from: file.path,
        person: numbered("p", number, 2),
        name: numbered("day", index + 1, 2),
        role: roleAt(index, (3 * days.length) / 5),
        device: numbered("own-phone-", number, 2),
        tables: { context },
      };
    }
  }
};

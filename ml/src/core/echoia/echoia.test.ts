import { beforeAll, expect, test } from "vitest";
import { simulateContext } from "../../offline/simulated/context.js";
import { simulateMotion } from "../../offline/simulated/motion.js";
import { equalErrorRate, extractStream, type Family, type Owner } from "../index.js";
import { echoia } from "./echoia.js";

const NOISE = ["gps", "wifi", "temperature"];

/** Eight groups of columns, of which the battery and three more tell nobody apart. */
function readingsOf(person: number, take = 0) {
  const context = simulateContext({ person, take, readings: 60 });
  for (const [index, group] of NOISE.entries()) {
    const { columns } = simulateContext({ person, take: 10 * take + index + 2, readings: 60 });
    context.columns.set(`${group}.level`, columns.get("battery.level"));
  }
  return { id: `${person}`, units: extractStream(echoia, [{ context }]) };
}

const later = readingsOf(20, 1).units;
let shared: Uint8Array;
beforeAll(async () => {
  shared = await echoia.fitShared([1, 2, 3, 4, 5].map((person) => readingsOf(person)));
});

async function modelOf(family: Family, featureWeights?: Owner["featureWeights"]) {
  const [model] = await family.fit([{ ...readingsOf(20), featureWeights }], shared);
  const score = async (units) => (await family.score([{ model, shared, units }]))[0];
  /** Whether a change to a group's columns changes a score. */
  const reads = async (group: string) => {
    const [{ columns, features }] = later;
    const changed = features.map((value, at) => (columns[at].startsWith(group) ? -1e6 : value));
    const [before, after] = await score([later[0], { ...later[0], features: changed }]);
    return before !== after;
  };
  const groups = [...new Set(later[0].columns.map((column) => column.split(".")[0]))];
  const isRead = await Promise.all(groups.map(reads));
  return { score, used: groups.filter((_, index) => isRead[index]) };
}

test("it tells readings apart by six groups, among them all that say something", async () => {
  const { score, used } = await modelOf(echoia);

  expect(equalErrorRate(await score(later), await score(readingsOf(21).units))).toBeLessThan(0.1);
  expect(used).toHaveLength(6);
  expect(used).toEqual(expect.arrayContaining(["light", "magnetometer", "microphone", "pressure"]));
});

test("a feature that the user has put out of use is not read", async () => {
  expect((await modelOf(echoia, { light: 0 })).used).not.toContain("light");
});

test("a fixed set reads its own features alone", async () => {
  const sets = echoia.subsets();

  expect((await modelOf(sets.get("Shi"))).used).toEqual(["gps", "wifi"]);
  expect((await modelOf(sets.get("Multi-Sensor"))).used).toHaveLength(8);
});

test("on motion, only a set that has the gyroscope gets its samples", () => {
  const motion = simulateMotion({ person: 1, activity: "walking", seconds: 4 });
  const contextIn = (set: string) => echoia.subsets().get(set).extract({ motion }).units[0].context;

  expect(contextIn("Gait")).toBe("moving-no-gyro");
  expect(["SilentSense", "personal features"].map(contextIn)).toEqual(["moving", "moving"]);
});

import { cutIntoBatches, type Samples } from "@stillme/schema";
import { beforeAll, describe, expect, test } from "vitest";
import { simulateContext } from "../../offline/simulated/context.js";
import { simulateMotion } from "../../offline/simulated/motion.js";
import type { Sitting } from "../../offline/simulated/sitting.js";
import { simulateTouch } from "../../offline/simulated/touch.js";
import { simulateTyping } from "../../offline/simulated/typing.js";
import type { Owner } from "../family.js";
import { mean } from "../math/statistics.js";
import { extractStream } from "../slots.js";
import { equalErrorRate } from "../training/error-rates.js";
import { scoreUnits } from "../training/evidence.js";
import { buildSharedSpace } from "../training/shared-space.js";
import { trainModels } from "../training/train-models.js";
import { standard } from "./standard.js";
import type { StandardUnit } from "./units.js";

type Simulate = (sitting: Sitting) => Samples;

const OWNER = 20;
const STRANGERS = [21, 22, 23];

function sittingOf(simulate: Simulate, person: number, take = 0): Owner<StandardUnit> {
  const batches = cutIntoBatches(simulate({ person, take }), 60_000);
  return { id: `${person}`, units: extractStream(standard, batches) };
}

function spaceOf(simulate: Simulate) {
  const cohort = [1, 2, 3, 4, 5, 6].map((person) => sittingOf(simulate, person));
  return buildSharedSpace(standard, cohort);
}

async function train(owner: Owner<StandardUnit>, space: Uint8Array | null) {
  const [trained] = await trainModels(standard, [owner], space);
  const score = async (units: StandardUnit[]) =>
    (await scoreUnits(standard, [{ model: trained.bytes, space, units }]))[0];
  return { ...trained, score };
}

const swipes: Simulate = (s) => ({ touch: simulateTouch({ ...s, seconds: 40, taps: 0 }) });
const surroundings: Simulate = (s) => ({ context: simulateContext({ ...s, readings: 100 }) });

describe.each<[string, Simulate]>([
  ["swipes", swipes],
  ["taps", (s) => ({ touch: simulateTouch({ ...s, seconds: 40, taps: 1 }) })],
  ["a password", (s) => ({ keys: simulateTyping({ ...s, text: "password", entries: 10 }) })],
  ["free text", (s) => ({ keys: simulateTyping({ ...s, text: "message", entries: 10 }) })],
  ["surroundings", surroundings],
])("a first model of %s", (_, simulate) => {
  test.each(["in a space", "solo"])("%s favors the owner's next sitting", async (kind) => {
    const space = kind === "solo" ? null : await spaceOf(simulate);
    const { score, featureSeparation } = await train(sittingOf(simulate, OWNER), space);
    const others = STRANGERS.flatMap((person) => sittingOf(simulate, person).units);

    const genuine = (await score(sittingOf(simulate, OWNER, 1).units)).map(Number);
    const impostor = (await score(others)).map(Number);

    expect(equalErrorRate(genuine, impostor)).toBeLessThan(0.2);
    expect([mean(genuine), mean(impostor)].map(Math.sign)).toEqual([1, -1]);
    expect(featureSeparation === undefined).toBe(kind === "solo");
  });
});

test("strokes get no score while motion comes at a rate that enrollment lacked", async () => {
  const sensedAt =
    (rateHz: number): Simulate =>
    (sitting) => ({
      ...swipes(sitting),
      motion: simulateMotion({ ...sitting, activity: "flat", seconds: 42, rateHz }),
    });
  const { score } = await train(sittingOf(sensedAt(50), OWNER), null);

  const [faster, slower] = [60, 15].map((rateHz) => sittingOf(sensedAt(rateHz), OWNER, 1).units);

  expect(await score(faster)).not.toContain(null);
  expect(new Set(await score(slower))).toEqual(new Set([null]));
});

test("pressure that never changed in enrollment has no say", async () => {
  const pressing = (pressure: number): Simulate => {
    return (sitting) => {
      const { touch } = swipes(sitting);
      touch?.pressure?.fill(pressure);
      return { touch };
    };
  };
  for (const space of [await spaceOf(swipes), null]) {
    const { score } = await train(sittingOf(pressing(1), OWNER), space);

    const [same, other] = [1, 0.2].map((level) => sittingOf(pressing(level), OWNER, 1).units);

    expect(await score(other)).toEqual(await score(same));
  }
});

describe.each(["in a space", "solo"])("a model of surroundings %s", (kind) => {
  const owner = sittingOf(surroundings, OWNER);
  const later = sittingOf(surroundings, OWNER, 1).units;
  /** The owner's next sitting, with some columns changed, or left out where `change` gives null. */
  const laterWith = (change: (name: string, values: Float32Array) => Float32Array | null) =>
    sittingOf(
      (sitting) => {
        const { t, columns } = simulateContext({ ...sitting, readings: 100 });
        const changed = [...columns].flatMap(([name, values]) => {
          const kept = change(name, values);
          return kept ? [[name, kept] as const] : [];
        });
        return { context: { t, columns: new Map(changed) } };
      },
      OWNER,
      1,
    ).units;
  let space: Uint8Array | null;
  beforeAll(async () => {
    space = kind === "solo" ? null : await spaceOf(surroundings);
  });

  test("minds a group of columns as much as its weight says", async () => {
    const inTheDark = laterWith((name, values) => (/^light/.test(name) ? values.fill(0) : values));
    const losses = [];
    for (const light of [0, 0.3, 1]) {
      const { score } = await train({ ...owner, featureWeights: { light } }, space);
      losses.push(
        mean((await score(later)).map(Number)) - mean((await score(inTheDark)).map(Number)),
      );
    }

    expect(losses[0]).toBe(0);
    expect(losses[1]).toBeGreaterThan(0);
    expect(losses[2]).toBeGreaterThan(losses[1]);
  });

  test("bears a missing sensor, and abstains when most are missing", async () => {
    const { score } = await train(owner, space);

    const most = await score(laterWith((name, values) => (/^pressure/.test(name) ? null : values)));
    const few = await score(laterWith((name, values) => (/^light/.test(name) ? values : null)));
    const stranger = await score(sittingOf(surroundings, STRANGERS[0]).units);

    expect(most).not.toContain(null);
    expect(mean(most.map(Number))).toBeGreaterThan(mean(stranger.map(Number)) + 1);
    expect(new Set(few)).toEqual(new Set([null]));
  });

  test("abstains when no group has any weight", async () => {
    const featureWeights = { battery: 0, light: 0, magnetometer: 0, microphone: 0, pressure: 0 };

    const { score } = await train({ ...owner, featureWeights }, space);

    expect(new Set(await score(later))).toEqual(new Set([null]));
  });
});

test("a model says which groups of features tell its owner apart, whatever their weights", async () => {
  const owner = { ...sittingOf(surroundings, OWNER), featureWeights: { microphone: 0 } };

  const context = await train(owner, await spaceOf(surroundings));
  const touch = await train(sittingOf(swipes, OWNER), await spaceOf(swipes));

  expect(context.featureSeparation?.battery).toBeLessThan(0.2);
  expect(context.featureSeparation?.microphone).toBeGreaterThan(0.4);
  expect(Object.keys(touch.featureSeparation)).toEqual(["touch"]);
  expect(touch.featureSeparation.touch).toBeGreaterThan(0.4);
});

test("a model of the widest readings takes at most 48 KB", async () => {
  const wide: Simulate = (sitting) => {
    const columns = Array.from({ length: 12 }, (_, take) => {
      const { columns } = simulateContext({ ...sitting, take, readings: 340 });
      return [...columns].map(
        ([name, values]) => [`${name}_${take}`.padEnd(60, "x"), values] as const,
      );
    });
    const { t } = simulateContext({ ...sitting, readings: 340, everyMs: 1000 });
    return { context: { t, columns: new Map(columns.flat()) } };
  };

  for (const space of [await spaceOf(wide), null]) {
    expect((await train(sittingOf(wide, OWNER), space)).bytes.length).toBeLessThanOrEqual(48_000);
  }
});

import { beforeAll, describe, expect, test } from "vitest";
import type { MotionSimulation } from "../../offline/simulated/motion.js";
import { simulatedCohort, simulatedPerson } from "../../testing/people.js";
import { type DecisionState, type Evidence, NO_DOUBT, NO_TRUST } from "../deciding/state.js";
import { step } from "../deciding/step.js";
import { DEFAULT_DECISION_POLICY } from "../deciding/thresholds.js";
import { standard } from "../standard/standard.js";
import { scoreUnits, weighEvidence } from "./evidence.js";
import { buildSharedSpace } from "./shared-space.js";
import { trainModels } from "./train-models.js";

const OWNER = 1;
const STRANGER = 30;

function statesAfter(evidence: Evidence[]): string[] {
  const state: DecisionState = { doubt: NO_DOUBT, trust: NO_TRUST, learning: false };
  const observation = { kind: "samples", evidence, now: 0 } as const;
  return step(state, observation, DEFAULT_DECISION_POLICY).events.map(({ to }) => to);
}

describe.each([
  { name: "in a space", solo: false, gyroscope: true },
  { name: "in a space, with no gyroscope", solo: false, gyroscope: false },
  { name: "solo", solo: true, gyroscope: true },
])("a model trained $name", ({ solo, gyroscope }) => {
  const walker = (person: number, options: Partial<MotionSimulation> = {}) =>
    simulatedPerson(standard, person, { gyroscope, ...options });
  const stranger = walker(STRANGER).units;
  let space: Uint8Array | null;
  let model: Uint8Array;
  const weigh = async (units: typeof stranger, bytes = model) =>
    (await weighEvidence(standard, [{ model: bytes, space, units }]))[0];

  beforeAll(async () => {
    const cohort = simulatedCohort(standard, 6, { gyroscope });
    space = solo ? null : await buildSharedSpace(standard, cohort);
    [{ bytes: model }] = await trainModels(standard, [walker(OWNER)], space);
  });

  test("on 60 s allows the owner in another sitting, and locks a stranger", async () => {
    expect(statesAfter(await weigh(walker(OWNER, { take: 1 }).units))).toEqual(["ALLOW"]);
    expect(statesAfter(await weigh(stranger))).toEqual(["CHALLENGE", "LOCK"]);
  });

  test("counts overlapping windows by half, less a tolerance, up to 1.25 nats a second", async () => {
    const units = [...stranger, ...walker(OWNER, { take: 1 }).units].filter((u) => u.start > 0);
    const [ratios] = await scoreUnits(standard, [{ model, space, units }]);

    expect(await weigh(units)).toEqual(
      units.map(({ signal, context, start, end }, index) => {
        const ratio = Number(ratios[index]);
        const beyond = ratio > 0 || solo ? ratio : Math.min(0, ratio + 0.8);
        const halved = Math.max(-1.6, Math.min(1.6, beyond / 2));
        return { signal, context, start, end, logLikelihoodRatio: expect.closeTo(halved, 6) };
      }),
    );
  });

  test("gives no evidence in a context that it never saw", async () => {
    expect(await weigh(walker(OWNER, { activity: "sitting" }).units)).toEqual([]);
  });

  test("on a few seconds abstains, and on a few more gives finite evidence", async () => {
    const owners = [3, 13].map((seconds) => walker(OWNER, { seconds }));
    const [tiny, small] = await trainModels(standard, owners, space);

    expect(await weigh(stranger, tiny.bytes)).toEqual([]);
    const ratios = (await weigh(stranger, small.bytes)).map((piece) => piece.logLikelihoodRatio);
    expect(ratios.filter(Number.isFinite)).toHaveLength(stranger.length);
  });
});

test.each(["walking", "sitting"] as const)(
  "a model of %s takes at most 48 KB",
  async (activity) => {
    const owner = simulatedPerson(standard, OWNER, { activity, seconds: 300 });
    const space = await buildSharedSpace(standard, simulatedCohort(standard, 6, { activity }));

    for (const background of [space, null]) {
      const [{ bytes }] = await trainModels(standard, [owner], background);
      expect(bytes.length).toBeLessThanOrEqual(48_000);
    }
  },
);

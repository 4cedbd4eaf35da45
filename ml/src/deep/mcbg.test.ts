import { beforeAll, expect, test } from "vitest";
import { extractStream } from "../core/index.js";
import { simulateMotion } from "../offline/simulated/motion.js";
import { simulateTyping } from "../offline/simulated/typing.js";
import { simulatedCohort, simulatedPerson } from "../testing/people.js";
import { deepFamilies } from "./index.js";
import { chooseTestBackend } from "./testing/backend.js";

const mcbg = deepFamilies({ steps: 1, windowsPerStep: 4 }).find(({ name }) => name === "mcbg");
const [WALKING, SITTING] = ["walking", "sitting"].map((activity) => ({ activity, seconds: 12 }));

beforeAll(chooseTestBackend);

test("use on the move has a network of its own, and gets no score without one", async () => {
  const both = (person: number) => {
    const [moving, still] = [WALKING, SITTING].map((how) => simulatedPerson(mcbg, person, how));
    return { ...moving, units: [...moving.units, ...still.units] };
  };
  const shared = await mcbg.fitShared([both(1), both(2)]);
  const models = await mcbg.fit([both(20), simulatedPerson(mcbg, 20, SITTING)], shared);
  const [unit] = simulatedCohort(mcbg, 1, WALKING)[0].units;
  const units = [true, false].map((moving) => ({ ...unit, moving }));

  const [ofBoth, ofStill] = await mcbg.score(models.map((model) => ({ model, shared, units })));

  expect(ofBoth[0]).not.toBe(ofBoth[1]);
  expect(ofStill).toEqual([null, ofBoth[1]]);
});

test("an entry has a graph for each key, and of eight subsets one ignores the sensors", () => {
  const keys = simulateTyping({ person: 1, text: "password", entries: 1 });
  const pressesBy = (family, person: number) =>
    extractStream(family, [{ keys, motion: simulateMotion({ person, ...SITTING }) }])[0].presses;
  const ignoresMotion = ([, family]) => `${pressesBy(family, 1)}` === `${pressesBy(family, 2)}`;
  const subsets = [...mcbg.subsets()];

  expect(pressesBy(mcbg, 1)).toHaveLength(8);
  expect(subsets).toHaveLength(8);
  expect(subsets.filter(ignoresMotion).map(([name]) => name)).toEqual(["no sensor"]);
});

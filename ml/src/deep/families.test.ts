import { beforeAll, expect, test } from "vitest";
import { buildSharedSpace, scoreUnits, trainModels } from "../core/index.js";
import { describeFamilyContract } from "../testing/family-contract.js";
import { simulatedCohort, simulatedPerson } from "../testing/people.js";
import { countTensors } from "./backends/choose.js";
import { deepFamilies } from "./index.js";
import { DEEP_FAMILY_NAMES } from "./names.js";
import { chooseTestBackend } from "./testing/backend.js";

/** About the least with which each tells simulated people apart. */
const BUDGETS = {
  deepauthen: { steps: 12, windowsPerStep: 12 },
  cnn: { steps: 40, windowsPerStep: 16 },
  lstm: { steps: 30, windowsPerStep: 8 },
  stsvd: { steps: 12, windowsPerStep: 6 },
  mcbg: { steps: 20, windowsPerStep: 16 },
};
const HASTY = deepFamilies({ steps: 2, windowsPerStep: 4 });
const SHORT = { seconds: 10 };

beforeAll(chooseTestBackend);

for (const [index, name] of DEEP_FAMILY_NAMES.entries()) {
  describeFamilyContract(deepFamilies(BUDGETS[name])[index]);
}

test("the names on offer are those of the families", () => {
  expect(HASTY.map(({ name }) => name)).toEqual(DEEP_FAMILY_NAMES);
});

test.each(HASTY)("$name stops in mid-training, and leaves no tensor behind", async (family) => {
  const shared = await family.fitShared(simulatedCohort(family, 2, SHORT));
  const owner = simulatedPerson(family, 20, SHORT);
  const cancel = new AbortController();
  const shares: number[] = [];
  const onProgress = (share: number) => {
    shares.push(share);
    setTimeout(() => cancel.abort(new Error("canceled")));
  };

  const [model] = await family.fit([owner], shared);
  await family.score([{ model, shared, units: owner.units }]);
  const canceled = family.fit([owner], shared, { signal: cancel.signal, onProgress });

  await expect(canceled).rejects.toThrow("canceled");
  expect(shares).toEqual([0.5]);
  expect(countTensors()).toBe(0);
});

test.each(HASTY)("$name gives evidence on a phone with no gyroscope", async (family) => {
  const phone = { ...SHORT, gyroscope: false };
  const space = await buildSharedSpace(family, simulatedCohort(family, 4, phone));
  const owner = simulatedPerson(family, 20, { ...phone, seconds: 30 });

  const [{ bytes }] = await trainModels(family, [owner], space);
  const [ratios] = await scoreUnits(family, [{ model: bytes, space, units: owner.units }]);

  expect(ratios.filter(Number.isFinite)).toHaveLength(owner.units.length);
});

test("refuses to learn from nobody, and to score with another family's model", async () => {
  const [deepauthen, cnn] = HASTY;
  const [owner, other] = simulatedCohort(cnn, 2, SHORT);
  const shared = await cnn.fitShared([other]);
  const [model] = await cnn.fit([owner], shared);

  await expect(cnn.fit([owner], null)).rejects.toThrow("needs other people");
  await expect(cnn.fit([other], shared)).rejects.toThrow("nobody to be told apart from");
  await expect(deepauthen.score([{ model, shared, units: owner.units }])).rejects.toThrow("cnn");
});

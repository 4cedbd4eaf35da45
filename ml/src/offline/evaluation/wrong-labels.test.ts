import { expect, test } from "vitest";
import type { Family } from "../../core/index.js";
import { type MarkedUnit, markedDataSet, spyFamily } from "../testing/spy-family.js";
import { SPANS } from "./options.js";
import { evaluateWrongLabels } from "./wrong-labels.js";

const peopleOf = (count: number) =>
  markedDataSet(Array(count).fill({ enroll: [["walking", 80]], test: [["sitting", 200]] }));

/** With `tells`, a unit's features say whether it is the first owner's. */
function optionsOf(tells: boolean) {
  const family: Family<MarkedUnit> = {
    ...spyFamily().family,
    describe: ({ person, start }) => {
      const noise = (phase: number) => Math.sin(start + phase * person);
      return { features: Float32Array.of(noise(1) + (tells && person === 0 ? 5 : 0), noise(2)) };
    },
  };
  return { family, span: SPANS.motion, owners: 1 };
}

test.each(["paper", "honest"] as const)(
  "by the %s protocol, wrong labels go only where the features tell people apart",
  async (protocol) => {
    const set = await peopleOf(6);
    const leftOf15 = async (tells: boolean) => {
      const { slot, rows } = await evaluateWrongLabels(set, optionsOf(tells), protocol);
      expect(slot).toBe("motion:moving");
      return rows.find(({ wrongBefore }) => wrongBefore === 0.15).wrongAfter;
    };

    expect(await leftOf15(true)).toBeLessThan(0.03);
    expect(await leftOf15(false)).toBeGreaterThan(0.07);
  },
);

test("too few people are refused", async () => {
  await expect(evaluateWrongLabels(await peopleOf(5), optionsOf(true), "honest")).rejects.toThrow(
    "takes 6 people",
  );
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { FEATURES } from "./features.js";
import {
  featureFactors,
  isChangeHeld,
  NO_WEIGHTS,
  proposedWeightOf,
  signalFactors,
  weightOf,
  withAgreement,
  withFeedback,
  withMeasured,
} from "./weights.js";

const MEASURED = {
  ...NO_WEIGHTS,
  measured: { accelerometer: 0.8, orientation: 0.8, gyroscope: 0.8, touch: 0.6, light: 0.1 },
};
const afterPasses = (count, signal = "motion") =>
  Array(count)
    .fill()
    .reduce((weights) => withFeedback(weights, [signal], true), MEASURED);

test("measured weights leave calibrated evidence as it is", () => {
  expect(
    new Set([
      ...Object.values(signalFactors(MEASURED)),
      ...Object.values(featureFactors(MEASURED)),
    ]),
  ).toEqual(new Set([1]));
});

test("feedback takes effect up to Δ, and the rest waits for the user", () => {
  expect([weightOf(afterPasses(3), "gyroscope"), isChangeHeld(afterPasses(3))]).toEqual([
    0.65,
    false,
  ]);
  const held = afterPasses(5);
  expect([
    weightOf(held, "gyroscope"),
    proposedWeightOf(held, "gyroscope"),
    isChangeHeld(held),
  ]).toEqual([0.65, 0.55, true]);
  expect(signalFactors(withAgreement(held)).motion).toBeCloseTo(0.55 / 0.8);
});

test("a reserved feature is never lowered", () => {
  expect(weightOf(afterPasses(5, "keys"), "touch")).toBe(0.6);
});

test("a ranking gives 1 / rank once agreed, and drops what is ranked below sixth", () => {
  const ranked = {
    ...MEASURED,
    ranking: ["light", "gyroscope", "wifi", "gps", "battery", "pressure", "microphone"],
  };
  expect(weightOf(ranked, "light")).toBe(0.1);
  const agreed = withAgreement(ranked);
  expect(["light", "gyroscope", "wifi"].map((feature) => weightOf(agreed, feature))).toEqual([
    1,
    1 / 2,
    1 / 3,
  ]);
  expect(featureFactors(agreed)).toMatchObject({
    light: 1.5,
    microphone: 0,
    pressure: 0.5,
    touch: 1,
  });
});

test("whatever came before, a failed challenge lowers no weight", () => {
  const signals = fc.subarray(["motion", "touch", "keys", "context"]);
  fc.assert(
    fc.property(
      fc.array(fc.tuple(signals, fc.boolean()), { maxLength: 30 }),
      signals,
      (history, doubted) => {
        const before = history.reduce(
          (weights, [causes, passed]) => withFeedback(weights, causes, passed),
          MEASURED,
        );
        const after = withFeedback(before, doubted, false);
        for (const feature of FEATURES)
          expect(weightOf(after, feature)).toBeGreaterThanOrEqual(weightOf(before, feature));
      },
    ),
    { seed: 5 },
  );
});

test("a feature starts from its best separation, and keeps it while no model measures it", () => {
  const before = withMeasured(NO_WEIGHTS, [{ light: 0.9, touch: 0.9 }]);

  const after = withMeasured(before, [{ touch: 0.2 }, { touch: 0.6 }, {}]);

  expect(after.measured).toEqual({ light: 0.9, touch: 0.6 });
});

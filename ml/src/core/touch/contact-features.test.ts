import { expect, test } from "vitest";
import { CONTACT_FEATURES, CONTACT_LEVELS, contactFeatures } from "./contact-features.js";
import type { Point } from "./tracker.js";

const pressing = (force: number) =>
  contactFeatures([0, 20, 100].map((t): Point => [t, 0, 0, force * (1 + t / 20), Number.NaN]));

test("the shape of a press is read by time, and is the same at any force", () => {
  const [light, firm] = [1, 4].map((force) =>
    pressing(force).slice(CONTACT_LEVELS, CONTACT_FEATURES / 2),
  );

  expect(light.slice(0, 4)).toEqual([1.75, 2.5, 4.5, 5.25].map((x) => expect.closeTo(x / 3)));
  expect(firm).toEqual(light);
});

test("a column that the device lacks is missing throughout", () => {
  expect(pressing(1).slice(CONTACT_FEATURES / 2)).toEqual(
    Array(CONTACT_FEATURES / 2).fill(Number.NaN),
  );
});

import { expect, test } from "vitest";
import { equalErrorRate } from "./error-rates.js";

test.each([
  { name: "separated scores", genuine: [3, 4], impostor: [1, 2], eer: 0 },
  { name: "reversed scores", genuine: [1, 2], impostor: [3, 4], eer: 1 },
  { name: "one error on each side", genuine: [9, 2, 7, 8], impostor: [1, 3, 4, 7.5], eer: 0.25 },
  { name: "nothing but ties", genuine: [0, 0], impostor: [0, 0, 0], eer: 0.5 },
  { name: "a tie at the crossing", genuine: [0, 1], impostor: [-1, 0], eer: 0.25 },
  { name: "no genuine trials", genuine: [], impostor: [1], eer: Number.NaN },
])("the equal error rate of $name is $eer", ({ genuine, impostor, eer }) => {
  expect(equalErrorRate(genuine, impostor)).toBe(eer);
});

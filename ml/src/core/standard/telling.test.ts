import { expect, test } from "vitest";
import { mostTelling, noisinessOf } from "./telling.js";

test("the most telling features differ between people and hold still within each", () => {
  const rowsByPerson = [-1, 0, 1].map((person) =>
    [-1, 1].map((noise) => Float32Array.of(noise, person + noise, 0.1 * person + noise, person)),
  );

  expect([...mostTelling(noisinessOf(rowsByPerson), 2)]).toEqual([1, 3]);
});

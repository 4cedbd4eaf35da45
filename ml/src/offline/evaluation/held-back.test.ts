import { expect, test } from "vitest";
import { HOLD_BACK_MS, LEARN_BEFORE_MS, type Unit, VERIFIED_MS } from "../../core/index.js";
import { HeldBack } from "./held-back.js";

const PASSED_AT = 2 * LEARN_BEFORE_MS;

function heldAround(offsets: number[]) {
  const units = offsets.map((offset): Unit => {
    const time = PASSED_AT + offset;
    return { signal: "touch", context: "tap", start: time, end: time, amount: 1 };
  });
  const held = new HeldBack(units);
  held.holdAround(PASSED_AT);
  const release = (now: number) => held.release(now).map(({ end }) => end - PASSED_AT);
  return { held, release };
}

test("only what lies around a challenge is learned, and only after its wait", () => {
  const { held, release } = heldAround([-LEARN_BEFORE_MS - 1, -5, 0, 5, VERIFIED_MS + 1]);

  expect(held.nextRelease(PASSED_AT + 1)).toBe(PASSED_AT + HOLD_BACK_MS);
  expect(release(PASSED_AT + HOLD_BACK_MS - 1)).toEqual([]);
  expect(release(PASSED_AT + HOLD_BACK_MS)).toEqual([-5, 0]);
  expect(release(Infinity)).toEqual([5]);
});

test("what lies around two challenges is learned once", () => {
  const { held, release } = heldAround([-5, 5, 15]);

  held.holdAround(PASSED_AT + 10);

  expect(release(Infinity)).toEqual([-5, 5, 15]);
});

import fc from "fast-check";
import { expect, test } from "vitest";
import { STAND_IN_AFTER_MS, settleEvidence } from "./waiting-evidence.js";

const SLOT = { signal: "motion", context: "moving" };
const viewWith = (waitingEvidence, id = "a") => ({
  id,
  policy: { family: "cnn" },
  networks: [{ family: "cnn", ...SLOT }],
  waitingEvidence,
});
const windowAt = (index, by) => ({
  ...SLOT,
  start: 1280 * index,
  end: 1280 * index + 2560,
  index,
  by,
});
const deliveryOf = (index, family = "cnn") => ({
  sessionId: "a",
  family,
  evidence: [windowAt(index, family)],
  coveredUntil: windowAt(index).end,
  modelVersionIds: [],
});

test("however late the worker is, each window counts once: by the network if it came in time", () => {
  fc.assert(
    fc.property(fc.array(fc.nat(12), { minLength: 1, maxLength: 30 }), (delays) => {
      // A worker takes a stream's batches in order.
      const alone = delays.map((delay, index) => index + 1 + delay);
      const arrivals = alone.map((_, index) => Math.max(...alone.slice(0, index + 1)));
      const counted = [];
      let waiting = [];
      for (let tick = 0; tick < delays.length + 15; tick++) {
        const deliveries = arrivals.flatMap((at, index) =>
          at === tick ? [deliveryOf(index), deliveryOf(index, "lstm")] : [],
        );
        const own = tick < delays.length ? [windowAt(tick, "standard")] : [];
        const settled = settleEvidence(
          viewWith(waiting),
          own,
          deliveries,
          (tick * STAND_IN_AFTER_MS) / 5,
        );
        waiting = settled.waiting;
        counted.push(...settled.evidence);
      }
      expect(counted.map(({ index, by }) => [index, by])).toEqual(
        arrivals.map((at, index) => [index, at - index <= 5 ? "cnn" : "standard"]),
      );
    }),
    { seed: 11 },
  );
});

test("evidence that a session left waiting counts in the next, but gives it no trust", () => {
  const { waiting } = settleEvidence(viewWith([]), [windowAt(0, "standard")], [], 0);
  expect(settleEvidence(viewWith(waiting, "b"), [], [deliveryOf(0)], 1).evidence).toMatchObject([
    { by: "cnn", late: true },
  ]);
});

test("a slot that the network has no model for does not wait", () => {
  const still = { ...windowAt(0), context: "still" };
  expect(settleEvidence(viewWith([]), [still], [], 0)).toMatchObject({
    evidence: [still],
    waiting: [],
  });
});

test("a stroke counts once: by the family that scored it, and else by standard", () => {
  const slot = { signal: "touch", context: "tap" };
  const stroke = (end, by) => ({ ...slot, start: end - 80, end, by });
  const view = (waiting) => ({ ...viewWith(waiting), networks: [{ family: "cnn", ...slot }] });
  const { waiting } = settleEvidence(
    view([]),
    [stroke(100, "standard"), stroke(200, "standard")],
    [],
    0,
  );
  const delivery = { ...deliveryOf(0), evidence: [stroke(50, "cnn"), stroke(200, "cnn")] };

  const { evidence } = settleEvidence(view(waiting), [], [delivery], STAND_IN_AFTER_MS);

  expect(evidence).toEqual([stroke(100, "standard"), stroke(200, "cnn")]);
});

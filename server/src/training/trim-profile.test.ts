import { expect, test } from "vitest";
import { chooseBatchesToDrop } from "./trim-profile.js";

const STRETCH = 32 * 1024;

function visit(name, context, stretches) {
  return Array.from({ length: stretches }, (_, index) => ({
    id: `${name}-${index}`,
    visit: name,
    run: name,
    packed: new Uint8Array(STRETCH),
    units: context ? [{ signal: "motion", context }] : [],
  }));
}

const batches = [
  visit("flat", null, 2),
  visit("long", "moving", 8),
  visit("short", "moving", 2),
  visit("sitting", "still", 3),
].flat();
const droppedFrom = (room) =>
  [...chooseBatchesToDrop(batches, room * STRETCH)].map((id) => id.split("-")[0]);

test("a profile that fits loses nothing", () => {
  expect(droppedFrom(15)).toEqual([]);
});

test("what gave no units goes first, then the longest visit of the commonest context", () => {
  expect(droppedFrom(9)).toEqual(["flat", "flat", "long", "long", "long", "long"]);
});

test("what was learned has a quarter of the room, and the oldest of it goes", () => {
  const learned = visit("learned", "moving", 6).map((batch) => ({ ...batch, learned: true }));
  expect([...chooseBatchesToDrop([...batches, ...learned], 16 * STRETCH)].sort()).toEqual([
    "learned-0",
    "learned-1",
  ]);
});

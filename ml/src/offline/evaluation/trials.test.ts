import type { KeyEntry, Samples } from "@stillme/schema";
import { expect, test } from "vitest";
import { cutStrokes, newStrokeState, standard } from "../../core/index.js";
import { openDataSet } from "../recordings/data-set.js";
import { simulateContext } from "../simulated/context.js";
import { filesOf } from "../simulated/files.js";
import { simulateMotion } from "../simulated/motion.js";
import { simulateTouch } from "../simulated/touch.js";
import { simulateTyping } from "../simulated/typing.js";
import { folderWith } from "../testing/folders.js";
import { type EvaluationOptions, SPANS } from "./options.js";
import { defaultSpan, loadSubjects } from "./subjects.js";

const person = 1;
const motion = simulateMotion({ person, activity: "sitting", seconds: 30 });
const touch = simulateTouch({ person, seconds: 28 });

async function setOf(samples: Samples) {
  const files = filesOf(samples, "sitting").map(({ name, text }) => [`p/r/${name}`, text]);
  const manifest = "person,recording,role,screen_width,screen_height\np,r,test,400,800";
  return openDataSet(
    await folderWith({ "recordings.csv": manifest, ...Object.fromEntries(files) }),
  );
}

/** The units of each trial. */
async function trialsOf(samples: Samples, options: Omit<EvaluationOptions, "family">) {
  const [{ recordings }] = await loadSubjects(await setOf(samples), {
    family: standard,
    ...options,
  });
  return recordings[0].trials.map(recordings[0].unitsWithin);
}

test("each stroke is in one trial with its motion, and the remainder in none", async () => {
  const ends = cutStrokes({ touch }, newStrokeState()).map(({ end }) => end);

  const trials = await trialsOf({ motion, touch }, { span: SPANS.touch, signals: ["touch"] });

  expect(ends.length % 10).toBeGreaterThan(0);
  expect(trials.map((units) => units.map(({ end }) => end))).toEqual(
    Array.from({ length: Math.floor(ends.length / 10) }, (_, i) => ends.slice(10 * i, 10 * i + 10)),
  );
  expect(new Set(trials.flat().map(({ context }) => context))).toEqual(new Set(["tap", "swipe"]));
});

test("trials of strokes are the same for motion alone", async () => {
  const span = SPANS.touch;

  const [fused, alone] = [
    await trialsOf({ motion, touch }, { span }),
    await trialsOf({ motion, touch }, { span, signals: ["motion"] }),
  ];

  expect(alone[0].length).toBeGreaterThan(0);
  expect(alone).toEqual(fused.map((units) => units.filter(({ signal }) => signal === "motion")));
});

test("a fixed text of an unusual length makes no trial, and a free one does", async () => {
  const [mistyped, ...rest] = simulateTyping({ person, text: "password", entries: 3 });
  const keys: KeyEntry[] = [
    { field: mistyped.field, fixed: true, t: mistyped.t.slice(1) },
    ...rest,
    ...simulateTyping({ person, text: "message", entries: 3, start: 20_000 }),
  ];

  const trials = await trialsOf({ keys }, { span: SPANS.keys });

  expect(trials.map((units) => units.map(({ context }) => context).join())).toEqual([
    ...Array(2).fill("fixed-8-password"),
    ...Array(3).fill("free"),
  ]);
});

test("a long recording of readings is read in full", async () => {
  const context = simulateContext({ person, readings: 205 });

  const trials = await trialsOf({ context }, { span: SPANS.context });

  expect(trials.map(({ length }) => length)).toEqual(Array(20).fill(10));
});

test("with no span given, motion too slow for windows does not choose it", async () => {
  const keys = simulateTyping({ person, text: "password", entries: 2 });
  const tilts = simulateMotion({ person, activity: "sitting", seconds: 9, rateHz: 3 });
  const spanOf = async (samples: Samples) =>
    defaultSpan(await setOf(samples), { family: standard });

  expect(await spanOf({ motion: tilts, keys })).toEqual(SPANS.keys);
  expect(await spanOf({ motion, keys })).toEqual(SPANS.motion);
});

import { cutIntoBatches, type Touch } from "@stillme/schema";
import { expect, test } from "vitest";
import { simulateMotion } from "../../offline/simulated/motion.js";
import { simulateTouch, type TouchSimulation } from "../../offline/simulated/touch.js";
import type { Unit } from "../family.js";
import { extractStream } from "../slots.js";
import { standard } from "../standard/standard.js";
import {
  AGE_EXAMPLES_NEEDED,
  type AgeExample,
  isEnoughForAge,
  strokesOf,
  thinAgeExample,
} from "./examples.js";
import { type AgeMemory, ageFlagOf, observeAge } from "./flag.js";
import { hasSensors, SENSOR_SETS } from "./inputs.js";
import { trainMinorDetector } from "./train.js";

function strokes(person: number, more: Partial<TouchSimulation> = {}, change = (t: Touch) => t) {
  const touch = change(simulateTouch({ person, seconds: 80, ...more }));
  return extractStream(standard, [{ touch }]);
}

/** Simulated people, of whom the even ones are children. */
function simulatedExamples(count: number, more: Partial<TouchSimulation> = {}): AgeExample[] {
  return Array.from({ length: count }, (_, person) => {
    const minor = person % 2 === 0;
    const age = minor ? 5 + (person % 7) : null;
    return { id: `${person}`, minor, age, units: strokes(person, { minor, ...more }) };
  });
}

const examples = simulatedExamples(40);
const { bytes, measures } = trainMinorDetector(examples);
const STRANGERS = Array.from({ length: 20 }, (_, index) => 100 + index);

const flagOf = (units: Unit[], detector = bytes) => ageFlagOf(observeAge(detector, null, units));

/** The flag after each stroke. */
function flagsAlong(units: Unit[]) {
  let memory: AgeMemory | null = null;
  return units.map((unit) => {
    memory = observeAge(bytes, memory, [unit]);
    return ageFlagOf(memory).flag;
  });
}

const fromBrowser = (touch: Touch) => ({ ...touch, pressure: undefined, size: undefined });

test.each([
  ["a phone", undefined, { right: 14, wrong: 1 }],
  ["a browser, with no pressure or size", fromBrowser, { right: 10, wrong: 4 }],
])(
  "simulated children and adults that it never saw are told apart on %s",
  (_, change, { right, wrong }) => {
    for (const minor of [true, false]) {
      const flags = STRANGERS.map((person) => flagOf(strokes(person, { minor }, change)));
      const countOf = (ofMinor: boolean) =>
        flags.filter(({ flag }) => flag === (ofMinor ? "LIKELY_MINOR" : "LIKELY_ADULT")).length;

      expect(countOf(minor)).toBeGreaterThanOrEqual(right);
      expect(countOf(!minor)).toBeLessThanOrEqual(wrong);
    }
  },
);

test("the measures describe the examples", () => {
  expect(measures).toMatchObject({ minors: 20, adults: 20, minorAges: [5, 11], adultAges: null });
  expect(measures.eer).toBeLessThan(0.1);
});

test("ages that have nothing to do with touch give an error near a half, and no flag", () => {
  const chance = trainMinorDetector(simulatedExamples(40, { minor: false }));
  const flags = STRANGERS.map((person) => flagOf(strokes(person), chance.bytes).flag);

  const { eer, eerInterval } = chance.measures;
  expect(eer).toBeGreaterThan(0.35);
  expect(eerInterval[0]).toBeLessThan(eer);
  expect(eerInterval[1]).toBeGreaterThan(eer);
  expect(new Set(flags)).toEqual(new Set(["UNKNOWN"]));
});

test("too few people of one class, or too few strokes of theirs, are refused", () => {
  const least = examples.slice(0, 2 * AGE_EXAMPLES_NEEDED);
  const brief = { ...least[0], units: least[0].units.slice(0, 39) };

  expect(trainMinorDetector(least).measures.minors).toBe(AGE_EXAMPLES_NEEDED);
  expect(isEnoughForAge(brief.units)).toBe(false);
  expect(() => trainMinorDetector([brief, ...least.slice(1)])).toThrow(RangeError);
  expect(() => trainMinorDetector([])).toThrow("not 0 and 0");
});

test("thinning keeps a bounded set of strokes, and all that training uses", () => {
  const motion = simulateMotion({ person: 0, activity: "walking", seconds: 10 });
  const units = [...extractStream(standard, [{ motion }]), ...strokes(0, { seconds: 600 })];
  const long = { ...examples[0], units };
  const trainWith = (example: AgeExample) =>
    trainMinorDetector([example, ...examples.slice(1, 20)]).bytes;

  const thin = thinAgeExample(long);

  expect(thin.units.map(({ signal }) => signal)).toEqual(Array(400).fill("touch"));
  expect(Buffer.compare(trainWith(thin), trainWith(long))).toBe(0);
});

test("there is no flag before 10 strokes", () => {
  const units = strokes(100, { minor: true });
  const tooFew = { flag: "UNKNOWN", confidence: null, whyUnknown: "TOO_FEW_STROKES" };

  expect(ageFlagOf(null)).toEqual(tooFew);
  expect(flagOf(units.slice(0, 9))).toEqual(tooFew);
  expect(flagOf(units.slice(0, 10)).flag).toBe("LIKELY_MINOR");
});

test("the flag follows a child who picks up the phone, however long the parent had it", () => {
  const parent = strokes(101, { seconds: 600 });
  const flags = flagsAlong([...parent, ...strokes(100, { minor: true })]);

  const changes = flags.filter((flag, index) => flag !== flags[index - 1]);
  expect(changes).toEqual(["UNKNOWN", "LIKELY_ADULT", "UNKNOWN", "LIKELY_MINOR"]);
  expect(flags[parent.length + 40]).toBe("LIKELY_MINOR");
});

test("a flag that was raised stays at a confidence that would not raise it", () => {
  const units = [...strokes(100, { minor: true }), ...strokes(101)];
  const flags = flagsAlong(units);

  const lastHeld = flagOf(units.slice(0, flags.lastIndexOf("LIKELY_MINOR") + 1));
  const firstRaised = flagOf(units.slice(0, flags.indexOf("LIKELY_ADULT") + 1));

  expect(lastHeld.confidence).toBeLessThan(0.7);
  expect(firstRaised.confidence).toBeGreaterThanOrEqual(0.8);
});

test("the memory is short JSON that does not depend on where batches were cut", () => {
  const samples = { touch: simulateTouch({ person: 100, seconds: 40, minor: true }) };
  let memory: AgeMemory | null = null;
  let tail: Uint8Array | undefined;
  for (const batch of cutIntoBatches(samples, 700)) {
    const extraction = standard.extract(batch, tail);
    tail = extraction.tail;
    memory = JSON.parse(JSON.stringify(observeAge(bytes, memory, extraction.units)));
  }

  expect(memory).toEqual(observeAge(bytes, null, extractStream(standard, [samples])));
  expect(JSON.stringify(memory).length).toBeLessThan(1500);
});

test("adults on a device that reports contact in another scale are not taken for children", () => {
  const inOtherScale = (touch: Touch) => ({ ...touch, size: touch.size?.map((size) => size / 20) });

  for (const person of STRANGERS) {
    const units = strokes(person, {}, inOtherScale);

    expect(flagsAlong(units)).not.toContain("LIKELY_MINOR");
    expect(flagOf(units).whyUnknown).toBe("UNFAMILIAR_INPUT");
  }
});

test("a kind of stroke that no example had is unfamiliar", () => {
  const ofSwipes = trainMinorDetector(simulatedExamples(20, { taps: 0 })).bytes;

  expect(flagOf(strokes(100, { taps: 1 }), ofSwipes).whyUnknown).toBe("UNFAMILIAR_INPUT");
});

test("each sensor is found in a stroke's features, and missed when the device lacks it", () => {
  const touch = simulateTouch({ person: 1, seconds: 10 });
  const motion = simulateMotion({ person: 1, activity: "sitting", seconds: 10 });
  const { t, ax, ay, az } = motion;
  const sensorsOf = (samples: Parameters<typeof standard.extract>[0]) => {
    const stroke = strokesOf(standard.extract(samples).units)[2];
    return SENSOR_SETS.find((sensors) => hasSensors(stroke, sensors));
  };

  expect(sensorsOf({ touch, motion })).toEqual(["pressure", "size", "accelerometer", "gyroscope"]);
  expect(
    sensorsOf({ touch: { ...touch, pressure: undefined }, motion: { t, ax, ay, az } }),
  ).toEqual(["size", "accelerometer"]);
  expect(sensorsOf({ touch: { ...touch, size: undefined } })).toEqual(["pressure"]);
});

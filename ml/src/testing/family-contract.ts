import { type Motion, type Samples, sliceSamples } from "@stillme/schema";
import fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";
import { equalErrorRate, extractStream, type Family, type Unit } from "../core/index.js";
import { simulateMotion } from "../offline/simulated/motion.js";
import { simulateTouch } from "../offline/simulated/touch.js";
import { simulateTyping } from "../offline/simulated/typing.js";
import { simulatedCohort, simulatedPerson } from "./people.js";

const OWNER = 20;
const STRANGER = 21;

/** The checks that every family must pass. Call it at the top level of a test file. */
export function describeFamilyContract(family: Family): void {
  describe(`the ${family.name} family`, () => {
    describeExtraction(family);
    describe("with a cohort", () => describeModels(family, false));
    if (family.fitsSolo) describe("solo", () => describeModels(family, true));
  });
}

function describeExtraction(family: Family): void {
  test("gives the same units however a stream is cut into batches", () => {
    const streams = fc.record({
      rateHz: fc.constantFrom(8, 20, 50, 60, 200, 500),
      jitters: fc.array(fc.double({ min: 0, max: 0.9, noNaN: true }), { minLength: 1 }),
      cuts: fc.array(fc.double({ min: 0, max: 1, noNaN: true }), { minLength: 1, maxLength: 30 }),
    });
    const property = fc.property(streams, ({ rateHz, jitters, cuts }) => {
      const motion = simulateMotion({ person: OWNER, activity: "walking", seconds: 20, rateHz });
      const { t, ax, gx } = motion;
      for (let row = 0; row < t.length; row++) {
        const pause = row > 0.7 * t.length ? 3000 : 0;
        t[row] += pause + jitters[row % jitters.length] * Math.min(20, 1000 / rateHz);
      }
      ax[t.length >> 2] = Number.NaN;
      gx?.fill(Number.NaN, t.length >> 3, (t.length >> 3) + 3);
      const stream = streamFor(family, motion);
      const times = cuts.map((cut) => t[Math.round(cut * t.length)] ?? Infinity);

      const whole = unitsOf(family, [stream]);

      expect(whole.length).toBeGreaterThan(0);
      expect(unitsOf(family, cutAt(stream, times))).toEqual(whole);
    });
    // The other families build on the same cutting as `standard`.
    fc.assert(property, { seed: 1, numRuns: family.name === "standard" ? 40 : 10 });
  });

  test("makes nothing of an empty batch, and carries on after it", () => {
    const motion = simulateMotion({ person: OWNER, activity: "walking", seconds: 20 });
    const stream = streamFor(family, motion);
    const [first, second] = cutAt(stream, [6660]);

    expect(family.extract({}).units).toEqual([]);
    expect(unitsOf(family, [{}, first, {}, second])).toEqual(unitsOf(family, [stream]));
  });
}

function describeModels(family: Family, solo: boolean): void {
  const owner = simulatedPerson(family, OWNER);
  const later = simulatedPerson(family, OWNER, { take: 1 }).units;
  const stranger = simulatedPerson(family, STRANGER);
  let shared: Uint8Array | null;
  let model: Uint8Array;
  const score = async (units: Unit[], bytes = model) =>
    (await family.score([{ model: bytes, shared, units }]))[0];

  beforeAll(async () => {
    shared = solo ? null : await family.fitShared(simulatedCohort(family, 6));
    [model] = await family.fit([owner], shared);
  });

  test("tells the owner in another sitting from a stranger", async () => {
    const scores = [await score(later), await score(stranger.units)];
    const [genuine, impostor] = scores.map((all) => all.filter((value) => value !== null));

    expect([...genuine, ...impostor].every(Number.isFinite)).toBe(true);
    expect(equalErrorRate(genuine, impostor)).toBeLessThan(0.1);
  });

  test("answers the same from reloaded bytes", async () => {
    const reloaded = { model: unaligned(model), shared: shared && unaligned(shared), units: later };

    expect(await family.score([reloaded])).toEqual([await score(later)]);
  });

  test("scores a unit alone as it does among others", async () => {
    const alone = later.map((unit) => ({ model, shared, units: [{ ...unit }] }));

    expectClose((await family.score(alone)).flat(), await score(later));
    expect(await score([])).toEqual([]);
  });

  test("fits an owner among others as it does alone", async () => {
    const [, amongOthers] = await family.fit([stranger, owner], shared);

    expectClose(await score(later, amongOthers), await score(later));
  });

  test("abstains on units of another slot", async () => {
    expect(await score([{ ...later[0], context: "another" }])).toEqual([null]);
  });

  test("refuses an owner with no units, and bytes of an unknown version", async () => {
    const fromTheFuture = model.with(0, 255);

    await expect(family.fit([{ id: "nobody", units: [] }], shared)).rejects.toThrow(/no units/);
    await expect(score(later, fromTheFuture)).rejects.toThrow(/version/);
  });

  test("reports progress up to 1, and stops when aborted", async () => {
    const shares: number[] = [];
    await family.fit([owner, stranger], shared, { onProgress: (share) => shares.push(share) });
    const signal = AbortSignal.abort(new Error("canceled"));

    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
    await expect(family.fit([owner], shared, { signal })).rejects.toThrow("canceled");
  });

  if (solo) return;

  test("does not use the owner, or anyone held out, as background", async () => {
    const member = simulatedPerson(family, 1);
    const fitted = await family.fit(
      [
        member,
        { id: "twin", units: member.units, heldOut: [member.id] },
        { id: "twin", units: member.units },
      ],
      shared,
    );
    const [asMember, heldOut, againstThemselves] = await Promise.all(
      fitted.map((bytes) => score(member.units, bytes)),
    );

    expectClose(heldOut, asMember);
    expect(againstThemselves).not.toEqual(asMember);
  });
}

/** The motion, with touches and typing for a family that makes no units of motion alone. */
function streamFor(family: Family, motion: Motion): Samples {
  if (family.inputs.includes("motion")) return { motion };
  const touch = simulateTouch({ person: OWNER, seconds: 15 });
  return { motion, touch, keys: simulateTyping({ person: OWNER, text: "password", entries: 3 }) };
}

function cutAt(stream: Samples, times: number[]): Samples[] {
  const edges = [-Infinity, ...times.toSorted((a, b) => a - b), Infinity];
  return edges.slice(1).map((end, index) => sliceSamples(stream, { start: edges[index], end }));
}

/** By signal, since each batch gives one signal's units after another's. */
function unitsOf(family: Family, batches: Samples[]): Unit[] {
  return extractStream(family, batches).sort((a, b) => a.signal.localeCompare(b.signal));
}

/** A copy at an odd offset, as a database driver may give it. */
function unaligned(bytes: Uint8Array): Uint8Array {
  const copy = new Uint8Array(1 + bytes.length).subarray(1);
  copy.set(bytes);
  return copy;
}

function expectClose(actual: (number | null)[], expected: (number | null)[]): void {
  expect(actual).toEqual(expected.map((score) => score && expect.closeTo(score, 3)));
}

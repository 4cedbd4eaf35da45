import { runInNewContext } from "node:vm";
import {
  buildSharedSpace,
  extractStream,
  slotKey,
  standard,
  trainModels,
  weighEvidence,
} from "@stillme/ml/core";
import { chooseBackend, deepFamilies } from "@stillme/ml/deep";
import { simulateMotion, simulateTouch } from "@stillme/ml/offline";
import { cutIntoBatches, packSamples, unpackSamples } from "@stillme/schema";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { newStream, openModels, weighSamples } from "./models.js";

const APP = `import { NETWORKS } from "./networks.ts";
  import { unpackSamples } from "@stillme/schema";
  import { newStream, openModels, weighSamples } from "./models.ts";
  globalThis.weigh = (claims, packed) =>
    weighSamples(openModels(claims, NETWORKS), unpackSamples(Uint8Array.from(packed)), newStream());`;

/** The app's bundle, in a runtime that is neither Node nor a browser, and has no WebAssembly. */
function startDevice() {
  const stdin = { contents: APP, resolveDir: import.meta.dirname };
  const [{ text }] = buildSync({ stdin, bundle: true, write: false }).outputFiles;
  const device = { TextDecoder, TextEncoder, atob, console, WebAssembly: undefined };
  runInNewContext(`var global = globalThis; ${text}`, device);
  return device;
}

const device = startDevice();
const samplesOf = (person: number, seconds: number, take = 0) => ({
  motion: simulateMotion({ person, activity: "walking", seconds, take }),
  touch: simulateTouch({ person, seconds, take, taps: 0 }),
});

test.each(deepFamilies({ steps: 1, windowsPerStep: 4 }))(
  "$name gives the same evidence on a device as on wasm",
  async (family) => {
    await chooseBackend("wasm");
    const personOf = (person: number, seconds: number) => ({
      id: `${person}`,
      units: extractStream(family, [samplesOf(person, seconds)]),
    });
    const cohort = [1, 2, 3, 4].map((person) => personOf(person, 4));
    const space = await buildSharedSpace(family, cohort);
    const [{ bytes }] = await trainModels(family, [personOf(9, 28)], space);
    const packed = packSamples(samplesOf(9, 4, 1));
    const { units } = family.extract(unpackSamples(packed));
    const slot = slotKey(units[0]);
    const network = Buffer.from(bytes).toString("base64url");

    const [onServer] = await weighEvidence(family, [{ model: bytes, space, units }]);
    const onDevice = await device.weigh(
      { models: { [`${family.name}/${slot}`]: network } },
      packed,
    );

    expect(onServer.length).toBeGreaterThan(0);
    expect(Array.from(onDevice, ({ logLikelihoodRatio }) => logLikelihoodRatio)).toEqual(
      onServer.map(({ logLikelihoodRatio }) => expect.closeTo(logLikelihoodRatio, 5)),
    );
  },
);

test.each([
  ["motion", ({ motion }) => ({ motion })],
  ["touch", ({ touch }) => ({ touch })],
])("on %s, the solo model counts where a network abstains, and only there", async (_, only) => {
  const units = extractStream(standard, [only(samplesOf(9, 60))]);
  const [{ bytes }] = await trainModels(standard, [{ id: "9", units }], null);
  const [slot, model] = [slotKey(units[0]), Buffer.from(bytes).toString("base64url")];
  const batches = [...cutIntoBatches(only(samplesOf(9, 30, 1)), 1000)];
  // It gives its units a batch late on motion, as a network with windows of its own does.
  let held = [];
  const network = {
    ...standard,
    name: "late",
    extract(samples, tail) {
      const extraction = standard.extract(samples, tail);
      if (!samples.motion) return extraction;
      const given = held;
      held = extraction.units;
      return { ...extraction, units: given };
    },
    score: async (requests) =>
      requests.map(({ units }) => units.map(({ end }) => (end < 15_000 ? null : 1000))),
  };
  const weighAll = async (models) => {
    const [opened, stream, all] = [openModels({ models }, [network]), newStream(), []];
    for (const batch of batches) all.push(...(await weighSamples(opened, batch, stream)));
    return all.filter(({ end }) => end < 27_000);
  };

  const alone = await weighAll({ [slot]: model });
  const byNetwork = await weighAll({ [`late/${slot}`]: model });
  held = [];
  const together = await weighAll({ [slot]: model, [`late/${slot}`]: model });

  const early = alone.filter(({ end }) => end < 15_000);
  expect(Math.min(early.length, byNetwork.length)).toBeGreaterThan(3);
  expect(together).toEqual([...early, ...byNetwork]);
});

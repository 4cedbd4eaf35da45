import { runInNewContext } from "node:vm";
import { buildSharedSpace, extractStream, trainModels, weighEvidence } from "@stillme/ml/core";
import { chooseBackend, deepFamilies } from "@stillme/ml/deep";
import { simulateMotion, simulateTouch } from "@stillme/ml/offline";
import { packSamples, unpackSamples } from "@stillme/schema";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";

const APP = `import { NETWORKS } from "@stillme/ml/deep/on-device";
  import { unpackSamples } from "@stillme/schema";
  import { openModels, weighSamples } from "./models.ts";
  globalThis.weigh = (claims, packed) =>
    weighSamples(openModels(claims, NETWORKS), unpackSamples(Uint8Array.from(packed)), new Map());`;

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
    const slot = `${units[0].signal}:${units[0].context}`;
    const network = Buffer.from(bytes).toString("base64url");

    const [onServer] = await weighEvidence(family, [{ model: bytes, space, units }]);
    const onDevice = await device.weigh(
      { models: { [slot]: "", [`${family.name}/${slot}`]: network } },
      packed,
    );

    expect(onServer.length).toBeGreaterThan(0);
    expect(Array.from(onDevice, ({ logLikelihoodRatio }) => logLikelihoodRatio)).toEqual(
      onServer.map(({ logLikelihoodRatio }) => expect.closeTo(logLikelihoodRatio, 5)),
    );
  },
);

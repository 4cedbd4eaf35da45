import { expect, test } from "vitest";
import { asFromBrowser } from "./clients.js";

test("a browser gives motion in steps of 0.1 m/s² and 0.1°/s, and no magnetometer", () => {
  const [ax, gx] = [Float32Array.of(0.04, 0.26, Number.NaN), Float32Array.of(0.0008, 0.001, 1)];
  const t = Float64Array.of(0, 20, 40);

  const { motion } = asFromBrowser({ motion: { t, ax, ay: ax, az: ax, gx, mx: ax } });

  expect(motion?.ax).toEqual(Float32Array.of(0, 0.3, Number.NaN));
  // 0°/s, 0.1°/s and 57.3°/s, then packed in steps of 0.001 rad/s.
  expect(motion?.gx).toEqual(Float32Array.of(0, 0.002, 1));
  expect(Object.keys(motion ?? {})).toEqual(["t", "ax", "ay", "az", "gx"]);
});

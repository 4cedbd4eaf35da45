import { expect, test } from "vitest";
import { simulateContext } from "../simulated/context.js";
import { simulateTouch } from "../simulated/touch.js";
import { simulateTyping } from "../simulated/typing.js";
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

test("a browser gives no pressure or size, and of keys only when they went down", () => {
  const sitting = { person: 1, seconds: 5, entries: 1, readings: 1, text: "password" } as const;
  const [entry] = simulateTyping(sitting);
  const native = {
    touch: simulateTouch(sitting),
    keys: [entry],
    context: simulateContext(sitting),
  };

  const { touch, keys, context } = asFromBrowser(native);

  const { pressure, size, ...rest } = native.touch;
  expect(touch).toEqual(rest);
  expect(keys).toEqual([{ field: "password", fixed: true, t: entry.t }]);
  expect([...(context?.columns.keys() ?? [])]).toEqual(["battery.level"]);
});

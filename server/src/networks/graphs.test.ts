import { expect, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";

const app = useTestApp();
const GRAPHS = "graphs { kind width height bits description }";

const shapesOf = ({ graphs }) =>
  graphs.map(({ kind, width, height, bits }) => [
    kind,
    width,
    height,
    8 * Buffer.from(bits, "base64").length,
  ]);

test("a profile shows a graph of each kind, and a session those of what it kept", async () => {
  const bank = await app.newTenant();
  await bank.enroll({ act: (phone) => phone.swipe({ person: 1, seconds: 20 }) });
  const phone = await bank.signIn();
  expect(await phone.session(GRAPHS)).toEqual({ graphs: [] });

  await phone.type({ person: 1, entries: 2 });

  const ofKeys = [
    ["KEYSTROKE", 40, 300, 12_000],
    ["INTERVAL", 24, 31, 744],
  ];
  expect(shapesOf(await phone.session(GRAPHS))).toEqual(ofKeys);
  expect(shapesOf(await bank.profile(GRAPHS))).toEqual([...ofKeys, ["SLIDE", 40, 1700, 68_000]]);

  app.advance(2 * 3_600_000);
  await app.sweep(bank);
  expect(await phone.session(GRAPHS)).toEqual({ graphs: [] });
});

test("graphs cost too much to be asked for on a large page", async () => {
  const bank = await app.newTenant();
  const page = (first) => bank.run(`{ sessions(first: ${first}) { nodes { ${GRAPHS} } } }`);

  expect(await page(20)).toEqual({ nodes: [] });
  await expect(page(30)).rejects.toThrow("A query may cost");
});

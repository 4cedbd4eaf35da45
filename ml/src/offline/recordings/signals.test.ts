import { expect, test } from "vitest";
import { folderWith } from "../testing/folders.js";
import { openDataSet } from "./data-set.js";
import { readRecording } from "./recording.js";

/** The samples of one person's recordings, each of which has one file of a signal. */
async function read(signal: string, contents: string[], screen = "400,800") {
  const rows = contents.map((_, index) => `p,r${index},${screen}`);
  const dir = await folderWith({
    "recordings.csv": ["person,recording,screen_width,screen_height", ...rows].join("\n"),
    ...Object.fromEntries(contents.map((text, index) => [`p/r${index}/${signal}.csv`, text])),
  });
  const [{ recordings }] = (await openDataSet(dir)).people;
  return Promise.all(recordings.map(async (info) => (await readRecording(info)).samples));
}

const TOUCH = "t,pointer,phase,x,y";
const table = (header: string, length: number, row: (index: number) => string) =>
  [header, ...Array.from({ length }, (_, index) => row(index))].join("\n");

test("only a swipe keeps its positions", async () => {
  const rows = [
    "0,7,Down,10,20",
    "50,7,up,12,20",
    "60,7,move,5,5",
    "99,9,down,1,2",
    "200,9,up,500,2",
  ];

  const [{ touch }] = await read("touch", [[TOUCH, ...rows].join("\n")]);

  expect(touch).toEqual({
    screenWidth: 400,
    screenHeight: 800,
    t: Float64Array.of(0, 50, 60, 99, 200),
    pointer: Float32Array.of(0, 0, 0, 1, 1),
    phase: Float32Array.of(0, 2, 1, 0, 2),
    x: Float32Array.of(NaN, NaN, NaN, 1, 500),
    y: Float32Array.of(NaN, NaN, NaN, 2, 2),
  });
});

test("with no size of the screen, the furthest points stand in", async () => {
  const [{ touch }] = await read("touch", [`${TOUCH}\n0,0,down,10,700\n90,0,up,300,20`], ",");

  expect(touch).toMatchObject({ screenWidth: 300, screenHeight: 700 });
});

test("a key becomes its offset from where all recordings hit it", async () => {
  const typed = (x: number) =>
    `entry,down,up,key,x,y\n1,0,80,${x > 10 ? "A" : "a"},${x},5\n1,200,,b,${x + 100},5`;

  const [{ keys }] = await read("keys", [10, 13, 14].map(typed));

  expect(keys).toEqual([
    {
      field: "text",
      fixed: true,
      t: Float64Array.of(0, 200),
      hold: Float32Array.of(80, NaN),
      offsetX: Float32Array.of(-3, -3),
      offsetY: Float32Array.of(0, 0),
    },
  ]);
});

test("entries of changing length are free text, unless the file says otherwise", async () => {
  const row = (index: number) => `${Math.floor(Math.sqrt(index))},${200 * index}`;
  const marked = table("entry,down,field,fixed", 16, (index) => `${row(index)},pin,TRUE`);

  const [plain, told] = await read("keys", [table("entry,down", 16, row), marked]);

  expect(plain.keys).toMatchObject(Array(4).fill({ fixed: false }));
  expect(told.keys).toMatchObject(Array(4).fill({ field: "pin", fixed: true }));
});

test("context keeps the named columns that have a value", async () => {
  const [{ context }] = await read("context", ["t;Light.Lux;gps.speed;note\n9;1,5;;x\n0;;;y"]);

  expect(context).toEqual({
    t: Float64Array.of(0, 9),
    columns: new Map([["light.lux", Float32Array.of(NaN, 1.5)]]),
  });
});

const taps = (step: number) =>
  table(TOUCH, 20, (index) => `${step * index},0,${index % 2 ? "up" : "down"},1,1`);

test.each([
  ["touch", `${TOUCH}\n0,0,hover,1,1`, /line 2: phase is "hover"/],
  ["touch", `${TOUCH}\n0,,down,1,1`, /lacks pointer/],
  ["touch", taps(0.1), /in seconds/],
  ["touch", taps(100_000), /micro- or nanoseconds/],
  ["keys", table("entry,down", 9, (index) => `0,${index / 5}`), /in seconds/],
  ["keys", "entry,down,up\n0,1000,80", /not the hold/],
  ["keys", "entry,down\n,0", /line 2: entry is missing/],
  ["keys", "entry,down,fixed\n0,0,maybe", /true or false/],
  ["context", "t,lux\n0,1", /group\.name/],
  ["context", "t,light.lux (avg)\n0,1", /"light.lux \(avg\)"/],
])("a faulty %s file is refused with its cause (%#)", async (signal, text, message) => {
  await expect(read(signal, [text])).rejects.toThrow(message);
});

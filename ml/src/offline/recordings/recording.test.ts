import { gzipSync } from "node:zlib";
import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { folderWith } from "../testing/folders.js";
import { openDataSet } from "./data-set.js";
import { DataSetError } from "./errors.js";
import { readRecording } from "./recording.js";

async function read(content: string | Uint8Array, name = "motion.csv") {
  const dir = await folderWith({
    "recordings.csv": "person,recording\np,r",
    [`p/r/${name}`]: content,
  });
  return readRecording((await openDataSet(dir)).people[0].recordings[0]);
}

const rows = (row: (index: number) => string, header = "t,ax,ay,az") =>
  [header, ...Array.from({ length: 200 }, (_, index) => row(index))].join("\n");

test("rows come in time order, rounded as the server gets them, with gaps as missing", async () => {
  const { samples, activities } = await read(
    "t,ax,ay,az,gx,gy,gz,activity\n20.04,0.1013,,9.8,,,,Sitting\n0,1e-1,−1,+9.8,NaN,,,walking\n",
  );

  expect(samples).toEqual({
    motion: {
      t: Float64Array.of(0, 20),
      ax: Float32Array.of(0.1, 0.1025),
      ay: Float32Array.of(-1, Number.NaN),
      az: Float32Array.of(9.8, 9.8),
    },
  });
  expect(activities).toEqual(["walking", "sitting"]);
});

test("a file with a header alone has no samples", async () => {
  expect((await read("t,ax,ay,az\n")).samples).toEqual({});
});

test("however a table is saved, it reads the same", async () => {
  const names = ["t", "ax", "ay", "az", "activity"];
  const eighths = fc.integer({ min: -80, max: 80 }).map((count) => count / 8);
  const label = fc.constantFrom("walking", "up, then down", 'a "b"; c', "");
  const saving = fc.record({
    values: fc.array(fc.tuple(eighths, label), { minLength: 1, maxLength: 80 }),
    order: fc.shuffledSubarray([0, 1, 2, 3, 4], { minLength: 5 }),
    delimiter: fc.constantFrom(",", ";", "\t"),
    record_delimiter: fc.constantFrom("\n", "\r\n", "\r"),
    mark: fc.constantFrom(".", ","),
    padding: fc.constantFrom("", " "),
    above: fc.constantFrom(
      [],
      [["Walk, day 1"], [""]],
      [["A\r\nlong\r\ntitle"], ["x"]],
      [["A\nB"]],
    ),
    blank: fc.constantFrom([], [[""]], [["", "", "", "", ""]]),
    encoding: fc.constantFrom("utf8", "utf16le"),
    bom: fc.boolean(),
    quoted: fc.boolean(),
    capitals: fc.boolean(),
    zipped: fc.boolean(),
  });

  const property = fc.asyncProperty(saving, async (saved) => {
    const { values, order, delimiter, record_delimiter, quoted, encoding } = saved;
    const header = names.map((name) => (saved.capitals ? name.toUpperCase() : name));
    const body = values.map(([ax, activity], row) => [
      ...[20 * row, ax, 1, 9.75].map((value) => `${value}`.replace(".", saved.mark)),
      activity,
    ]);
    const table = [header, ...body].flatMap((cells) => [
      order.map((column) => saved.padding + cells[column] + saved.padding),
      ...saved.blank,
    ]);
    const text = stringify([...saved.above, ...table], { delimiter, record_delimiter, quoted });
    const bytes = Buffer.from(saved.bom || encoding !== "utf8" ? `\uFEFF${text}` : text, encoding);

    const { samples, activities } = await (saved.zipped
      ? read(gzipSync(bytes), "Motion.csv.gz")
      : read(bytes));

    expect(samples.motion?.t).toEqual(Float64Array.from(values, (_, row) => 20 * row));
    expect(samples.motion?.ax).toEqual(Float32Array.from(values, ([ax]) => ax));
    expect(activities).toEqual(values.map(([, activity]) => activity));
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test("damaged text is read, or refused in one line", async () => {
  const damage = fc.string({ unit: fc.constantFrom(...'09,;."-e\n\r\t x\0'), maxLength: 12 });
  const clean = "t,ax,ay,az\n0,0.5,1,9.8\n20,0.5,1,9.8\n";

  const property = fc.asyncProperty(fc.nat(clean.length), damage, async (at, text) => {
    await read(clean.slice(0, at) + text + clean.slice(at)).catch((error) => {
      expect(error).toBeInstanceOf(DataSetError);
      expect(error.message).toMatch(/^.*motion\.csv.*$/);
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test.each([
  ['line 2: ax is "0x10", which is not a plain number', "t,ax,ay,az\n0,0x10,0,9.8"],
  ['line 2: ax is "1e999", too large', "t,ax,ay,az\n0,1e999,0,9.8"],
  ["line 4: t is missing", "Title\nt,ax,ay,az\n0,0,0,9.8\n,0,0,9.8"],
  ["line 3: the header has 4 cells, but this row has 3", "t,ax,ay,az\n0,0,0,9.8\n20,0,0"],
  ["line 2: the header has 4 cells, but this row has 5", "t,ax,ay,az\n0,0,0,9,8"],
  ['line 3: t is "1.020", but the file also has "9,8"', "t;ax;ay;az\n0;0;0;9,8\n1.020;0;0;9,8"],
  ['line 1: the column "ax" appears twice', "t,ax,ay,az,AX\n0,0,0,9.8,1"],
  ["line 1: the header has gx but lacks gz", "t,ax,ay,az,gx,gy\n0,0,0,9.8,0,0"],
  ["line 1: the header lacks t", "time,ax,ay,az\n0,0,0,9.8"],
  ["ay is empty in every row", "t,ax,ay,az\n0,0,,9.8"],
  ["not a time in milliseconds", "t,ax,ay,az\n1e18,0,0,9.8"],
  ["if it is in seconds", rows((row) => `${row / 50},0,0,9.8`)],
  ["if it is in seconds", rows((row) => `${Math.floor(row / 5)},0,0,9.8`)],
  ["micro- or nanoseconds", rows((row) => `${row * 20_000},0,0,9.8`)],
  ["save it with all its digits", rows(() => "1.7E+12,0,0,9.8")],
  ["multiples of g", rows((row) => `${row * 20},0,0.1,1`)],
  ["lack gravity", rows((row) => `${row * 20},0.1,0.1,0.2`)],
  ["too large for m/s²", rows((row) => `${row * 20},10,100,1000`)],
  ["degrees per second", rows((row) => `${row * 20},0,0,9.8,${row},0,0`, "t,ax,ay,az,gx,gy,gz")],
])("a wrong file is refused: %s", async (message, content) => {
  await expect(read(content)).rejects.toThrow(message);
});

test("an archive that was cut short is refused, and not read in part", async () => {
  const whole = gzipSync(rows((row) => `${row * 20},0,0,9.8`));

  await expect(read(whole.subarray(0, -20), "motion.csv.gz")).rejects.toThrow(
    "motion.csv.gz: cannot be read: unexpected end of file",
  );
});

test("a table under another ending is read, or refused, and never passed over", async () => {
  const table = "t\tax\tay\taz\n0\t0\t0\t9.8";

  expect((await read(table, "motion.tsv")).samples.motion?.t).toHaveLength(1);
  await expect(read(table, "motion.csv.txt")).rejects.toThrow("must be saved as motion.csv");
});

test.each([
  [
    "touch",
    'line 3: x is "1,020", which may group',
    "t;pointer;phase;x;y\n0;0;down;980;5\n90;0;up;1,020;5",
  ],
  [
    "touch",
    '"pressure (n)" must be named pressure',
    "t,pointer,phase,x,y,Pressure (N)\n0,0,down,1,1,1",
  ],
  ["motion", "line 2: ax, ay and az look like multiples of g", rows((row) => `${row * 20},0,0,1`)],
  [
    "context",
    "line 2: t looks like seconds",
    rows((row) => `${1.7e9 + 60 * row},5`, "t,light.lux"),
  ],
  ["context", "save it with all its digits", rows(() => "1.7E+12,5", "t,light.lux")],
  [
    "keys",
    'line 2: key is "\uFFFD"; save the file as UTF-8',
    Buffer.from("entry,down,key\n0,0,é", "latin1"),
  ],
])("a %s file that could be misread is refused: %s", async (signal, message, content) => {
  await expect(read(content, `${signal}.csv`)).rejects.toThrow(message);
});

test("three decimals are decimals where the file shows it", async () => {
  const touch = "t,pointer,phase,x,y,size\n0,0,down,980,5,0.25\n90,0,up,1.125,5,0.25";

  expect((await read(touch, "touch.csv")).samples.touch?.x?.[1]).toBeLessThan(2);
});

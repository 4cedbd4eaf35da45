import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { converted, lines, zipOf } from "../testing/converted.js";
import { folderWith } from "../testing/folders.js";
import { convert } from "./convert.js";

const logged = (zyx: string, count = 3) =>
  `time,seconds_elapsed,z,y,x\n${lines(count, (i) => `1.7E+18,${(i - 1) / 50},${zyx}`)}`;
const metadata = (cells: string) =>
  `version,device name,platform,standardisation\n3,Phone,${cells}`;
const linearAnd = (gravity: string) => ({
  "Accelerometer.csv": logged("0,0,0.5"),
  "Gravity.csv": logged(gravity),
  "Gyroscope.csv": logged("3,2,1"),
  "Magnetometer.csv": "",
});
const android = { "TotalAcceleration.csv": logged("9.8,0,0") };

test.each([
  ["ios,false", "-9.8,0,0", "-20,-0.5,0,9.8,1,2,3"],
  ["ios,TRUE", "9.8,0,0", "-20,0.5,0,9.8,1,2,3"],
  ["android,false", "9.8,0,0", "-20,0.5,0,9.8,1,2,3"],
])("sensor-logger on %s: a flat phone reads +9.8", async (phone, gravity, row) => {
  const walk = zipOf({ ...linearAnd(gravity), "Metadata.csv": metadata(phone) });
  const set = await converted("sensor-logger", { "walk.zip": walk }, "walk.zip");

  expect(set.manifest).toEqual(["me,walk,enroll,Phone,,,"]);
  expect(set.files["me/walk/motion"].slice(0, 2)).toEqual(["t,ax,ay,az,gx,gy,gz", row]);
});

test.each([
  ["has no Metadata.csv", linearAnd("9.8,0,0")],
  ["both Accelerometer and Gravity", { "Accelerometer.csv": logged("0,0,0") }],
  ['line 2: platform is "watch"', { ...android, "Metadata.csv": metadata("watch,") }],
  [
    "as converted, ax, ay and az look like multiples of g",
    { "TotalAcceleration.csv": logged("1,0,0", 300) },
  ],
  ["has no file like Accelerometer.csv", { "notes.txt": "" }],
  ["walk.zip: cannot be read", { "walk.zip": zipOf(android).subarray(0, -30) }],
  [
    'walk.zip/TotalAcceleration.csv, line 2: z is "a"',
    { "walk.zip": zipOf({ "TotalAcceleration.csv": logged("a,0,0") }) },
  ],
])("an export that cannot be trusted is refused: %s", async (message, files) => {
  await expect(converted("sensor-logger", files)).rejects.toThrow(message);
});

test("folders name people, exports name recordings, and each is read once", async () => {
  const table = android["TotalAcceleration.csv"];
  const set = await converted("sensor-logger", {
    "ada/walk 10.zip": zipOf({
      "wrapper/TotalAcceleration.csv": table,
      "__MACOSX/Gravity.csv": "?",
    }),
    "ada/walk 2/totalacceleration.CSV": table,
    "ada/walk 2.zip": zipOf(android),
    "bo/sit.zip": zipOf(android),
  });

  expect(set.manifest).toEqual([
    "ada,walk 2,enroll,,,,",
    "ada,walk 10,test,,,,",
    "bo,sit,enroll,,,,",
  ]);
});

test("a failure leaves the folder empty, and a folder in use is left alone", async () => {
  const source = await folderWith({ "a.zip": zipOf(android), "b/Gravity.csv": logged("9.8,0,0") });
  const out = join(await folderWith({}), "out");

  await expect(convert("sensor-logger", source, out)).rejects.toThrow("no acceleration");
  await expect(convert("sensor-logger", out, source)).rejects.toThrow("is not empty");

  expect(await readdir(out)).toEqual([]);
  expect(await readdir(source)).toEqual(["a.zip", "b"]);
});

const experiment = (quantity: string, unit: string, rows: string[]) =>
  [['"Time (s)"', ...[..."xyz"].map((axis) => `"${quantity}${axis} (${unit})"`)], ...rows].join(
    "\n",
  );

test.each([
  [",", "."],
  [";", ","],
  ["\t", ","],
])(
  "phyphox with %j and %j: sensors share a clock, and a pause stays a gap",
  async (delimiter, mark) => {
    const files = {
      "Accelerometer.csv": experiment("", "m/s^2", ["1.0E-1,0,NaN,9.81E0", "1.5E0,0,0,9.81E0"]),
      "Linear Accelerometer.csv": experiment("", "m/s^2", ["0,0,0,0"]),
      "Gyroscope.csv": experiment("Gyroscope ", "rad/s", ["0,0,0,0", "2.0E-1,1,0,0", "1.6,1,1,1"]),
      "meta/time.csv":
        "event,experiment time,system time\nSTART,0,100.5\nPAUSE,1,101.5\nSTART,1,161.5",
      "meta/device.csv": '"property","value"\n"deviceModel","Pixel"',
    };
    const saved = Object.entries(files).map(([name, text]) => [
      name,
      text.replaceAll(",", delimiter).replaceAll(".", mark),
    ]);
    const set = await converted("phyphox", { "walk.zip": zipOf(Object.fromEntries(saved)) });

    expect(set.manifest).toEqual(["me,walk,enroll,Pixel,,,"]);
    expect(set.files["me/walk/motion"].slice(1)).toEqual([
      "100,0,,9.81,0.5,0,0",
      "61500,0,0,9.81,,,",
    ]);
  },
);

test("phyphox: one table is enough, if its acceleration has gravity", async () => {
  const read = (quantity: string) =>
    converted("phyphox", { "a.csv": experiment(quantity, "m/s^2", ["0,1,2,9"]) }, "a.csv");

  expect((await read("Acceleration ")).files).toEqual({ "me/a/motion": ["t,ax,ay,az", "0,1,2,9"] });
  await expect(read("Linear Acceleration ")).rejects.toThrow('record "Acceleration with g"');
});

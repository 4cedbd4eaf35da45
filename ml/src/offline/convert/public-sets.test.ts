import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { converted, lines, zipOf } from "../testing/converted.js";
import { COLUMNS as EXTRASENSORY_COLUMNS } from "./formats/extrasensory.js";

const hapt = (run: string, gyroRows = 3) => ({
  [`RawData/acc_${run}.txt`]: lines(3, () => "1 0 -0.5"),
  [`RawData/gyro_${run}.txt`]: lines(gyroRows, () => "0.1 0.2 0.3"),
  "RawData/labels.txt": "1 1 6 2 2\n1 1 7 3 3\n2 1 1 1 3\n",
});

test("hapt: g becomes m/s², labels count from 1, and a person's first run enrolls", async () => {
  const set = await converted("hapt", { ...hapt("exp01_user01"), ...hapt("exp02_user01") });

  expect(set.manifest).toEqual(["p01,run01,enroll,galaxy-s2,,,", "p01,run02,test,galaxy-s2,,,"]);
  expect(set.files["p01/run01/motion"]).toEqual([
    "t,ax,ay,az,gx,gy,gz,activity",
    "0,9.807,0,-4.903,0.1,0.2,0.3,",
    "20,9.807,0,-4.903,0.1,0.2,0.3,lying",
    "40,9.807,0,-4.903,0.1,0.2,0.3,transition",
  ]);
});

test("hapt: a gyroscope that lost a row is refused, since rows are its only clock", async () => {
  await expect(converted("hapt", hapt("exp01_user01", 2))).rejects.toThrow(
    "gyro_exp01_user01.txt: has 2 rows, but acc_exp01_user01.txt has 3",
  );
});

test("a file with no header reads the same with semicolons and decimal commas", async () => {
  const clean = hapt("exp01_user01");
  const resaved = Object.entries(clean).map(([path, text]) => [
    path,
    `\uFEFF${text.replaceAll(" ", ";").replaceAll(".", ",").replaceAll("\n", "\r\n\r\n")}`,
  ]);

  expect(await converted("hapt", Object.fromEntries(resaved))).toEqual(
    await converted("hapt", clean),
  );
});

test("motionsense: the sign is Android's, and the copied trial is left out", async () => {
  const names = ["gravity", "rotationRate", "userAcceleration"].map((n) => `${n}.x,${n}.y,${n}.z`);
  const trial = `,${names}\n0,0,0,-1,1,2,3,0.5,0,0\n`;
  const trials = ["wlk_15/sub_1.csv", "sit_13/sub_1.csv", "sit_5/sub_1.csv"];
  const set = await converted("motionsense", {
    "data/A_DeviceMotion_data.zip": zipOf(Object.fromEntries(trials.map((path) => [path, trial]))),
    "data/B_Accelerometer_data.zip": zipOf({ "sit_5/sub_1.csv": ",x,y,z\n0,0,0,1\n" }),
    "data/data_subjects_info.csv": "\uFEFFcode,age\r\n1,46\r\n",
  });

  expect(set.manifest).toEqual([
    "p01,trial05,enroll,iphone-6s,,,46",
    "p01,trial15,test,iphone-6s,,,46",
  ]);
  expect(set.files["p01/trial15/motion"][1]).toBe("0,-4.903,0,9.807,1,2,3,walking");
  expect(set.warnings).toEqual([expect.stringContaining("sit_13/sub_1.csv is left out")]);
});

test("wisdm: the gyroscope moves to the accelerometer's clock, and halves lie 10 s apart", async () => {
  const set = await converted("wisdm", {
    "accel/data_1600_accel_phone.txt": lines(62, (i) => `1600,A,${i * 5e8},0,9.8,1.5;`),
    "gyro/data_1600_gyro_phone.txt": lines(61, (i) => `1600,A,${(i + 0.5) * 5e8},${i / 10},0,0;`),
  });

  const [enroll, later] = ["enroll", "test"].map(
    (role) => set.files[`p1600/walking-${role}/motion`],
  );
  expect(enroll[1]).toBe("0,0,9.8,1.5,0.05,0,0,walking");
  expect([enroll.at(-1), later[1]].map((row) => row?.split(",")[0])).toEqual(["9500", "20000"]);
  expect(set.warnings).toHaveLength(5);
});

test("kids: touches and motion meet on one clock, and gestures are split in halves", async () => {
  const UTC = 1.5e12;
  const point = (ms: number) => ({ t: UTC + ms, x: 10, y: 20, p: 100, s: 4 });
  const gestures = [
    [point(2000), { t: UTC + 2010, x: 11 }],
    [point(6000), point(6050), point(6100)],
  ];
  const sensor = (values: string) =>
    lines(80, (i) => `${UTC + 100 * i + (i % 5 ? 0 : 30)}\t${7e12 + 1e8 * i}\t${values}\t102.0\t`);
  const set = await converted("kids", {
    "README.md": "| Subject ID | Age |\n| Kid1       | 3.5 |\n",
    "Kids/Kid1/Touch/1_kid/2.json": JSON.stringify({
      ...{ dimX: 1440, dimY: 2392 },
      gestures: gestures.map((Ts) => ({ points: [{ Ts }] })),
    }),
    "Kids/Kid1/Sensors/1_kid/Gravity/3.txt": sensor("0\t0\t9.8"),
    "Kids/Kid1/Sensors/1_kid/LinearAcceleration/3.txt": sensor("1\t0\t0.1"),
  });

  expect(set.manifest[0]).toBe("kid1,enroll,enroll,nexus-6,1440,2392,3.5");
  expect(set.files["kid1/enroll/touch"].slice(1)).toEqual([
    "2000,0,down,10,20,1.3,4",
    "2000,0,up,10,20,1.3,4",
  ]);
  expect(set.files["kid1/test/touch"][2]).toBe("6050,0,move,10,20,1.3,4");
  expect(set.files["kid1/enroll/motion"].at(-1)).toBe("3000,1,0,9.9");
});

test("bioident: only the shared tablet counts, and the last day tests", async () => {
  const header = "device_id,user_id,time,action,x_coor,y_coor,pressure,finger_area,";
  const rows = ["7,8,86400500,0,1,2,0.5,0.25,", "6,9,5,0,1,2,1,1,", "7,8,500,1,1.25,2,0.5,0.25,"];
  const set = await converted("bioident", { "rawdata.csv": [header, ...rows].join("\r\n") });

  expect(set.manifest).toEqual([
    "p008,day1,enroll,nexus-7,800,1205,",
    "p008,day2,test,nexus-7,800,1205,",
  ]);
  expect(set.files["p008/day1/touch"][1]).toBe("500,0,up,1.2,2,0.5,0.25");
});

test("mobikey: one password's sittings, of which those nearest to two thirds enroll", async () => {
  const header =
    "UserId, SessionId, Key, DownTime, UpTime, Pressure, FingerArea, RawX, RawY, " +
    "gravityX, gravityY, gravityZ, PasswordType, Repetition\n";
  const sitting = (session: number, entries: number, type = 1) =>
    lines(
      entries,
      (i) =>
        `600, ${session}, ., ${900 * i}, ${900 * i + 80}, 0.1, 0.2, 5, 6, 0, 4, 9, ${type}, ${i}`,
    );
  const set = await converted("mobikey-strong", {
    "a/Keystrokes.csv": header + sitting(10, 1) + sitting(0, 4) + sitting(1, 9, 0),
    "b/Keystrokes.csv": header + sitting(2, 2) + sitting(3, 3),
  });

  expect(set.manifest.map((row) => row.split(",")[2])).toEqual([
    "enroll",
    "enroll",
    "test",
    "test",
  ]);
  expect(set.files["p0600/sitting04/keys"]).toEqual([
    "entry,down,up,key,x,y,pressure,size",
    "0,0,80,.,5,6,0.1,0.2",
  ]);
  expect(set.files["p0600/sitting04/motion"]).toEqual(["t,ax,ay,az", "0,0,4,9"]);
});

test("extrasensory: days count from the first reading, and three fifths enroll", async () => {
  const names = EXTRASENSORY_COLUMNS.map(([, theirs]) => theirs);
  const values = names.map((name) => (name === "lf_measurements:light" ? "1.23456" : "nan"));
  const table = `timestamp,${names}\n${lines(10, (i) => `${1444079161 + 43_200 * i},${values}`)}`;
  const set = await converted("extrasensory", { "0A.features_labels.csv.gz": gzipSync(table) });

  const [header, first, ...rest] = set.files["p01/day01/context"].map((row) => row.split(","));
  expect(set.manifest.map((row) => row.split(",")[2][0]).join("")).toBe("eeett");
  expect(first.filter(Boolean)).toEqual(["1444079161000", "1.235"]);
  expect(header[first.indexOf("1.235")]).toBe("light.light");
  expect(rest).toHaveLength(1);
});

test.each([
  { down: 0, perMs: 1e6 },
  { down: 1, perMs: 1 },
])(
  "hmog: PressType $down is found to be down, and EventTime's unit too",
  async ({ down, perMs }) => {
    const UTC = 1.4e12;
    const row = (ms: number, cells: string, unit = 1, late = 0) =>
      `${UTC + ms + late},${(5000 + ms) * unit},77,${cells},0`;
    const touches = ["1,0,0", "2,0,5", "2,1,5", "2,0,6", "2,1,6", "1,0,1"];
    const session = {
      "Activity.csv": "77,100669,1,0,0,0,0,2,1,1\n",
      "Accelerometer.csv": lines(50, (i) => row(10 * i, "0,3,9", perMs, i % 3 ? 0 : 7)),
      "TouchEvent.csv": lines(6, (i) => row(20 * i, `${touches[i]},5,6,1,0.02`)),
      "KeyPressEvent.csv": lines(1999, (i) => row(100 * i, `${i % 2 ? 1 - down : down},${i >> 1}`)),
    };
    const inFolder = Object.entries(session).map(([name, text]) => [
      `100669_session_1/${name}`,
      text,
    ]);
    const set = await converted("hmog", {
      "hmog.zip": zipOf({ "public_dataset/100669.zip": zipOf(Object.fromEntries(inFolder)) }),
    });

    const file = (signal: string) => set.files[`p100669/session01/${signal}`];
    expect(file("motion")[4]).toBe(`${UTC + 30},0,3,9,walking`);
    expect(
      file("touch")
        .map((cells) => cells.split(",")[2])
        .join(),
    ).toBe("phase,down,move,down,move,up,up");
    expect(file("keys")[1]).toBe(`77,false,${UTC},${UTC + 100}`);
    expect(file("keys").at(-1)).toBe(`77,false,${UTC + 199_800},`);
  },
);

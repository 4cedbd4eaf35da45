import { expect, test } from "vitest";
import { folderWith } from "../testing/folders.js";
import { openDataSet } from "./data-set.js";

const FOLDERS = ["p2/a", "p2/b", "p2/c", "p10/a"];

async function open(manifest: string, extra: Record<string, string> = {}) {
  const files = Object.fromEntries(FOLDERS.map((folder) => [`${folder}/motion.csv`, ""]));
  return openDataSet(await folderWith({ "recordings.csv": manifest, ...files, ...extra }));
}

test("people sort as strings, and without roles the first half of their recordings enroll", async () => {
  const { people } = await open("person,recording\np2,c\np10,a\np2,a\np2,b\n");

  expect(
    people.map(({ id, recordings }) => [id, ...recordings.map((r) => r.name + r.role)]),
  ).toEqual([
    ["p10", "aenroll"],
    ["p2", "cenroll", "aenroll", "btest"],
  ]);
});

test("a list saved by a spreadsheet reads as meant", async () => {
  const { people } = await open(
    '\uFEFFOur study;;;;\r\nAge;Role;Person;Recording;Device\r\n9,5;Test ;p2;a;"Nexus; 6, blue"\r\n;;;;\r\nAdult;ENROLL;p2;b;\r\n',
  );

  expect(people[0].recordings).toMatchObject([
    { person: "p2", name: "a", role: "test", device: "Nexus; 6, blue", age: 9.5 },
    { person: "p2", name: "b", role: "enroll", device: null, age: "adult" },
  ]);
});

test.each([
  ["person,recording,role\np2,a,train", 'line 2: role is "train", but must be enroll or test'],
  ["person,recording,role\np2,a,", 'line 2: role is "", but must be enroll or test'],
  ["person,recording\np2,a\n\np2,a", 'line 4: "p2/a" is already listed on line 2'],
  ['person,recording,note\np2,a,"two\nlines"\np2,z,', 'line 4: the folder "p2/z" is missing'],
  ["person,recording\np2,notes", 'line 2: the folder "p2/notes" has no motion.csv'],
  ["person,recording\n..,a", 'line 2: person is "..", but must be the plain name of one folder'],
  ["person,recording\np10,../p2/a", 'line 2: recording is "../p2/a", but must be the plain name'],
  ["person,recording\n,a", "line 2: person is empty"],
  ["person,recording,age\np2,a,1987", 'line 2: age is "1987", but must be years, adult or minor'],
  ["person,recording,age\np2,a,child", 'line 2: age is "child", but must be years'],
  ["person,session\np2,a", "line 1: the header lacks recording"],
  ['person,recording\np2,a\np2,"b\np2,c', "line 3: opens a quote that is never closed"],
])("a wrong list is refused by line: %j", async (manifest, message) => {
  await expect(open(manifest, { "p2/notes/read.txt": "" })).rejects.toThrow(
    `recordings.csv, ${message}`,
  );
});

test("a folder that is no data set, or holds a file twice, is refused", async () => {
  const empty = await folderWith({});

  await expect(openDataSet(empty)).rejects.toThrow("has no recordings.csv");
  await expect(openDataSet(`${empty}/gone`)).rejects.toThrow("is not a folder");
  await expect(open("person,recording\n")).rejects.toThrow("lists no recordings");
  await expect(open("person,recording\np2,a", { "p2/a/motion.csv.gz": "" })).rejects.toThrow(
    "holds both motion.csv and motion.csv.gz",
  );
});

test.each([
  [
    'line 2: screen_width is "1,080", which may group',
    "person;recording;Screen Width;Screen Height\np;r;1,080;1,920",
  ],
  ['line 3: person is "Ada", but "ada" above', "person,recording\nada,a\nAda,b"],
  ['line 1: the column "age (months)" must be named age', "person,recording,Age (months)\np,r,60"],
  ["save the file as UTF-8", Buffer.from("person,recording\nZoë,r", "latin1")],
])("a manifest that could be misread is refused: %s", async (message, manifest) => {
  await expect(openDataSet(await folderWith({ "recordings.csv": manifest }))).rejects.toThrow(
    message,
  );
});

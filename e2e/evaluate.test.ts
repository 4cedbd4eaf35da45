import { mkdtemp, readFile, rename, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { commandLine } from "./testing/cli.js";

/** Sorts first, like the name that it replaces. */
const AWKWARD_NAME = "=1+1 <b>&";
let cwd: string;

const stillme = (...args) => commandLine(cwd).stillme(...args);
const json = (...args) => commandLine(cwd).json(...args);
const read = (path: string) => readFile(join(cwd, path), "utf8");

beforeAll(async () => {
  cwd = await mkdtemp(join(tmpdir(), "stillme-"));
  await json("simulate", "set", "--people", "6");
  await rename(join(cwd, "set/simulated-01"), join(cwd, "set", AWKWARD_NAME));
  const manifest = (await read("set/recordings.csv")).replaceAll("simulated-01", AWKWARD_NAME);
  await writeFile(join(cwd, "set/recordings.csv"), manifest);
});

afterAll(() => rm(cwd, { recursive: true }));

test("simulate writes the same people for the same seed, labeled as simulated", async () => {
  const written = await json("simulate", "same", "--people", "2");
  await json("simulate", "other", "--people", "2", "--seed", "1");

  expect(written).toMatchObject({ people: 2, recordings: 14 });
  expect(await read("same/recordings.csv")).toContain("simulated-02,walk-1,enroll,simulated,");
  const [first, same, other] = await Promise.all(
    ["set", "same", "other"].map((dir) => read(`${dir}/simulated-02/walk-1/motion.csv`)),
  );
  expect([same === first, other === first]).toEqual([true, false]);
});

test("evaluate tells walkers apart, and writes every trial and a report", async () => {
  const outputs = ["--scores", "scores.csv", "--report", "report.html"];

  const summary = await json(
    "evaluate",
    "set",
    "--span",
    "10s",
    "--activity",
    "moving",
    ...outputs,
  );

  // Each of six people has 100 s of test walking, and one other person in their fold.
  expect(summary).toMatchObject({ owners: 6, genuineTrials: 60, impostorTrials: 60 });
  expect(summary.pooledEer).toBeLessThan(0.05);
  expect(summary.meanUserEer).toBeLessThan(0.05);
  const [header, ...rows] = (await read("scores.csv")).trimEnd().split("\n");
  expect(header).toBe("owner,person,recording,start,score");
  expect(rows).toHaveLength(120);
  expect(rows[1]).toMatch(/^'=1\+1 <b>&,'=1\+1 <b>&,walk-3,10000,\d/);
  expect(rows[10]).toMatch(/^'=1\+1 <b>&,simulated-04,walk-3,0,-\d/);
  const page = await read("report.html");
  expect(page.match(/<svg/g)).toHaveLength(2);
  expect(page).toContain("<td>=1+1 &#60;b&#62;&#38;</td>");
  expect(page).not.toMatch(/<b>&|NaN|undefined|https?:|<script/);
});

test("evaluate plays takeovers through the live decision", async () => {
  const summary = await json("evaluate", "set", "--task", "takeover", "--activity", "moving");

  expect(summary).toMatchObject({ ownerRecordings: 12, takeovers: 12 });
  expect(summary.caughtWithin30s).toBeGreaterThan(0.8);
  expect(summary.locked).toBeGreaterThan(0.8);
  expect(summary.ownersChallenged).toBeLessThan(0.2);
});

test("a first user in a browser gets a table, from other scores than in an app", async () => {
  const firstUser = [
    "evaluate",
    "set",
    "--background",
    "0",
    "--owners",
    "1",
    "--signals",
    "motion",
  ];

  const { stdout, stderr } = await stillme(...firstUser, "--client", "web", "--scores", "web.csv");
  await json(...firstUser, "--scores", "native.csv");

  expect(stdout).toMatch(/Pooled EER\W+\d+\.\d%/);
  expect(stdout).toMatch(/Owners\W+1 /);
  expect(stderr).toContain("solo");
  expect(await read("web.csv")).not.toBe(await read("native.csv"));
});

test.each([
  ["simulate set", "set is not empty"],
  ["evaluate nowhere", "nowhere: is not a folder"],
  ["evaluate set --span 10", "such as 10s"],
  ["evaluate set --challenge-rate 0.1", "needs --task takeover"],
  ["evaluate set --task visits --challenge-rate 5", "such as 0.05"],
  ["evaluate set --family svm", "choose from standard"],
  ["evaluate set --backend wasm", "has no network"],
  ["evaluate set --protocol paper", "follows no paper"],
  ["evaluate set --protocol paper --task takeover", "needs --task verify"],
  ["evaluate set --signals smell", "Expected some of motion"],
  ["evaluate set --task takeover --scores s.csv", "need --task verify"],
  ["evaluate set --scores out --report ./out", "name the same file"],
  ["evaluate set --task minors", "gives nobody's age"],
  ["evaluate set --task minors --report r.html", "--task minors takes no"],
  ["evaluate set --elsewhere set", "needs --task minors"],
  ["evaluate set --report nowhere/r.html", "cannot write nowhere/r.html"],
])("stillme %s fails with one line", async (command, message) => {
  const { failed, stdout, stderr } = await stillme(...command.split(" "));

  expect({ failed, stdout }).toEqual({ failed: true, stdout: "" });
  expect(stderr.trimEnd().split("\n")).toEqual([expect.stringContaining(message)]);
});

import { stringify } from "csv-stringify/sync";
import { expect, test } from "vitest";
import { standard } from "../../core/index.js";
import { openDataSet } from "../recordings/data-set.js";
import { enrollingFirst } from "../recordings/enroll-first.js";
import { simulateContext } from "../simulated/context.js";
import { filesOf } from "../simulated/files.js";
import { folderWith } from "../testing/folders.js";
import { evaluateLearning } from "./learning.js";
import { SPANS } from "./options.js";

const DAYS = 4;

/** Nine simulated people enroll on their first day. Then the first of them may move house. */
async function run(moves: boolean) {
  const files: Record<string, string> = {};
  const manifest = [];
  for (let person = 0; person < 9; person++) {
    for (let take = 0; take < DAYS; take++) {
      const home = moves && person === 0 && take > 0 ? 100 : person;
      const context = simulateContext({ person: home, take, readings: 120 });
      const [{ name, text }] = filesOf({ context }, "");
      files[`p${person}/day${take}/${name}`] = text;
      manifest.push({ person: `p${person}`, recording: `day${take}` });
    }
  }
  files["recordings.csv"] = stringify(manifest, { header: true });
  const set = enrollingFirst(await openDataSet(await folderWith(files)), 1);
  return evaluateLearning(set, { family: standard, span: SPANS.context, owners: 1 });
}

test("an owner who moved house is challenged again and again, unless the profile learns", async () => {
  const { frozen, withoutFeedback, withFeedback, ...counts } = await run(true);

  expect(counts).toEqual({ owners: 1, ownerRecordings: 3, takeovers: 6 });
  expect(frozen).toMatchObject({ ownersChallenged: 1, retrainings: 0, challengesCut: 0 });
  expect(frozen.repeatedChallenges).toBe(frozen.ownerChallenges - 1);
  for (const learning of [withoutFeedback, withFeedback]) {
    expect(learning.challengesCut).toBeGreaterThan(1 / 3);
    expect(learning.caught).toBeGreaterThanOrEqual(frozen.caught);
  }
});

test("with no challenge, nothing is learned", async () => {
  const { frozen, withFeedback } = await run(false);

  expect(frozen).toMatchObject({ ownerChallenges: 0, challengesCut: null });
  expect(frozen.caught).toBeGreaterThan(0);
  expect(withFeedback).toEqual(frozen);
});

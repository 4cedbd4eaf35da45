import type { Unit } from "../../core/index.js";
import { mean } from "../../core/math/statistics.js";
import type { GraphUnit } from "../../core/mcbg/units.js";
import { type Random, seededRandom } from "../random.js";
import type { DataSet } from "../recordings/data-set.js";
import { isGenuine } from "./error-rates.js";
import type { EvaluationOptions } from "./options.js";
import { shareOf } from "./share.js";
import { loadSubjects } from "./subjects.js";
import type { ScoredTrial, Verification } from "./verify.js";
import { summarizeComparisons } from "./verify-summary.js";

interface PaperProtocol {
  folds: number;
  /** Others' windows for each of the owner's in a test. Infinity takes them all. */
  impostorRatio: number;
  /** Folds follow each other in time, and each but the first is tested after training on the earlier. */
  inTimeOrder?: boolean;
  /** What the paper takes for the single windows in one of the family's units. */
  windowsOf?(unit: Unit): Unit[];
}

const TEN_FOLD = { folds: 10, impostorRatio: Infinity };
const PROTOCOLS = new Map<string, PaperProtocol>([
  ["deepauthen", TEN_FOLD],
  ["cnn", TEN_FOLD],
  ["lstm", TEN_FOLD],
  ["stsvd", { folds: 5, impostorRatio: 5 }],
  ["mcbg", { folds: 5, impostorRatio: 1, windowsOf: typedOrSlid }],
  ["echoia", { folds: 10, impostorRatio: 1 / 9, inTimeOrder: true }],
]);

/** MCBG is measured on single keys and on slides. */
function typedOrSlid(unit: Unit): GraphUnit[] {
  const whole = unit as GraphUnit;
  if (whole.context.startsWith("tap")) return [];
  return whole.presses.map((press) => ({ ...whole, presses: [press] }));
}

export interface PaperVerification extends Verification {
  /** The added rates are means over owners, where a raw score above 0 accepts. */
  summary: Verification["summary"] & { accuracy: number; tpr: number; tnr: number };
}

/** One person's windows in one fold. */
interface Part {
  id: string;
  person: string;
  fold: number;
  units: Unit[];
  /** The name of each unit's recording. */
  recordings: string[];
}

/**
 * Cross-validation over shuffled windows, as in the family's paper. It flatters: windows from the
 * same seconds fall on both sides, and every impostor was seen in training.
 */
export async function evaluateByPaper(
  set: DataSet,
  options: EvaluationOptions,
): Promise<PaperVerification> {
  const { family, onProgress } = options;
  const protocol = PROTOCOLS.get(family.name);
  if (!protocol) {
    const known = [...PROTOCOLS.keys()].join(", ");
    throw new Error(`the ${family.name} family follows no paper; those that do are ${known}`);
  }
  const parts = await dealWindows(set, protocol, options);
  const signals = new Set(parts.flatMap(({ units }) => units.map(({ signal }) => signal)));
  if (signals.size > 1) {
    throw new Error(
      `the paper's protocol takes one signal; choose from ${[...signals].join(", ")}`,
    );
  }
  const people = [...new Set(parts.map(({ person }) => person))];
  if (people.length < 2) {
    throw new Error(`the paper's protocol needs two people with ${protocol.folds} windows or more`);
  }
  const owners = people.slice(0, options.owners);
  const teaches = (part: Part, tested: number) =>
    protocol.inTimeOrder ? part.fold < tested : part.fold !== tested;
  const tests = parts.filter(
    ({ person, fold }) => owners.includes(person) && (fold > 0 || !protocol.inTimeOrder),
  );

  // Each part poses as a person of the cohort, so that all folds can train as one batch.
  onProgress?.(`Training ${owners.length} owners in each of ${protocol.folds} folds`);
  const shared = await family.fitShared(parts);
  const learners = tests.map(({ id, person, fold }) => ({
    id,
    units: parts.flatMap((part) =>
      part.person === person && teaches(part, fold) ? part.units : [],
    ),
    heldOut: parts.flatMap((part) =>
      part.person === person || !teaches(part, fold) ? part.id : [],
    ),
  }));
  const models = await family.fit(learners, shared);

  onProgress?.("Scoring");
  const windows = tests.map((test) => testWindows(test, parts, protocol));
  const scores = await family.score(
    windows.map((own, index) => ({
      model: models[index],
      shared,
      units: own.map(({ unit }) => unit),
    })),
  );
  const trials = tests.flatMap(({ person: owner }, index) =>
    windows[index].map(({ person, recording, unit: { start } }, at): ScoredTrial => {
      const score = scores[index][at];
      return { owner, person, recording, start, score: score ?? 0, abstained: score === null };
    }),
  );
  const abstained = shareOf(trials, (trial) => trial.abstained);
  const decisions = rateDecisions(owners, trials);
  return { summary: { abstained, ...decisions, ...summarizeComparisons(trials) }, trials };
}

/** Deals the windows of all of a person's recordings out to the folds. */
async function dealWindows(set: DataSet, protocol: PaperProtocol, options: EvaluationOptions) {
  const { folds, inTimeOrder, windowsOf = (unit) => [unit] } = protocol;
  const people = set.people.map((person) => ({
    ...person,
    recordings: person.recordings.map((recording) => ({ ...recording, role: "test" as const })),
  }));
  return (await loadSubjects({ ...set, people }, options)).flatMap(({ id: person, recordings }) => {
    // The papers have one model per owner, whatever the context.
    const windows = recordings.flatMap(({ name, stretches, unitsWithin }) =>
      stretches
        .flatMap(unitsWithin)
        .flatMap(windowsOf)
        .map((unit) => ({ unit: { ...unit, context: "any" }, name })),
    );
    if (windows.length < folds) return [];
    const deck = inTimeOrder ? windows : shuffled(windows, seededRandom("folds", person));
    const foldOf = (index: number) =>
      inTimeOrder ? Math.floor((index * folds) / deck.length) : index % folds;
    return Array.from({ length: folds }, (_, fold): Part => {
      const hand = deck.filter((_, index) => foldOf(index) === fold);
      const [units, names] = [hand.map(({ unit }) => unit), hand.map(({ name }) => name)];
      return { id: `${fold}/${person}`, person, fold, units, recordings: names };
    });
  });
}

function testWindows(own: Part, parts: Part[], { impostorRatio }: PaperProtocol) {
  const windowsOf = ({ person, units, recordings }: Part) =>
    units.map((unit, index) => ({ unit, person, recording: recordings[index] }));
  const others = parts.filter((part) => part !== own && part.fold === own.fold).flatMap(windowsOf);
  const drawn = shuffled(others, seededRandom("impostors", own.id));
  return [...windowsOf(own), ...drawn.slice(0, Math.ceil(impostorRatio * own.units.length))];
}

function rateDecisions(owners: string[], trials: ScoredTrial[]) {
  const rate = (counts: (trial: ScoredTrial) => boolean) =>
    mean(
      owners.map((owner) =>
        shareOf(
          trials.filter((trial) => trial.owner === owner && counts(trial)),
          (trial) => trial.score > 0 === isGenuine(trial),
        ),
      ),
    );
  return { accuracy: rate(() => true), tpr: rate(isGenuine), tnr: rate((t) => !isGenuine(t)) };
}

function shuffled<Item>(items: Item[], random: Random): Item[] {
  return items
    .map((item) => ({ item, key: random.between(0, 1) }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

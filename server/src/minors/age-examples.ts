import { AGE_EXAMPLES_NEEDED, AGE_STROKES_NEEDED } from "@stillme/ml/core";
import { v7 as newId } from "uuid";
import type { TenantTransaction } from "../database/tenant-transaction.js";
import { type ExampleRecord, MinorDetectorRow } from "./minor-detector.entity.js";

const MOST_PER_GROUP = 100;
const STROKES_CAP = 300;
const GROWTH_TO_RETRAIN = 1.2;

/** The first consenting users of each age group who have enrolled touch, with one profile each. */
export function chooseAgeExamples(tx: TenantTransaction): Promise<ExampleRecord[]> {
  return tx.query(
    `SELECT example.* FROM unnest(ARRAY['MINOR', 'ADULT']) wanted, LATERAL (
       SELECT u.id AS "userId", u.age_group = 'MINOR' AS minor, u.age, best.*
       FROM users u, LATERAL (
         SELECT p.id AS "profileId", sum(m.amount) AS strokes
         FROM profiles p JOIN model_versions m ON m.profile_id = p.id
         WHERE p.user_id = u.id AND m.family = 'standard' AND m.signal = 'touch'
           AND m.status = 'ACTIVE' AND m.shared_space_id IS NULL
         GROUP BY p.id HAVING sum(m.amount) >= $2 ORDER BY 2 DESC, 1 LIMIT 1) best
       WHERE u.age_group = wanted AND u.consented_at IS NOT NULL AND NOT u.is_trial
       ORDER BY u.id LIMIT $1) example`,
    [MOST_PER_GROUP, AGE_STROKES_NEEDED],
  );
}

export function examplesNeeded(examples: { minor: boolean }[]) {
  const missing = (minor: boolean) =>
    Math.max(0, AGE_EXAMPLES_NEEDED - examples.filter((each) => each.minor === minor).length);
  return { minorsNeeded: missing(true), adultsNeeded: missing(false) };
}

/** A detector trains again when its examples have grown by a fifth, or one of them no longer holds. */
export async function requestDetectorIfDue(tx: TenantTransaction): Promise<void> {
  const [latest] = await tx.manager.find(MinorDetectorRow, { order: { id: "DESC" }, take: 1 });
  if (latest?.status === "TRAINING") return;
  const examples = await chooseAgeExamples(tx);
  const { minorsNeeded, adultsNeeded } = examplesNeeded(examples);
  if (minorsNeeded + adultsNeeded > 0) {
    await tx.query("DELETE FROM minor_detectors WHERE status <> 'TRAINING'");
    return;
  }
  const labels = new Set(examples.map(labelOf));
  const growth = latest?.status === "ACTIVE" ? GROWTH_TO_RETRAIN : 1;
  const stillHolds = latest?.examples.every((each) => labels.has(labelOf(each)));
  if (latest && stillHolds && strokesOf(examples) <= growth * strokesOf(latest.examples)) return;

  const [queued] = await tx.query<{ id: string }>(
    `INSERT INTO minor_detectors (tenant_id, id, status, examples, created_at)
     VALUES ($1, $2, 'TRAINING', '[]', $3) ON CONFLICT DO NOTHING RETURNING id`,
    [tx.tenantId, newId(), tx.now],
  );
  if (queued) tx.enqueue({ queue: "train-detector", subjectId: queued.id });
}

function labelOf({ userId, minor, age }: ExampleRecord): string {
  return `${userId}/${minor}/${age}`;
}

function strokesOf(examples: ExampleRecord[]): number {
  return examples.reduce((sum, { strokes }) => sum + Math.min(strokes, STROKES_CAP), 0);
}

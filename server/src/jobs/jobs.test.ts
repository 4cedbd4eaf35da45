import { expect, test } from "vitest";
import { useTestApp } from "../testing/test-app.js";

const app = useTestApp();

test("a job stays with a worker that lives, and goes back to the queue from one that died", async () => {
  const { jobs, database, dataSource } = app.services;
  const tenants = [await app.newTenant(), await app.newTenant()];
  await app.worker.close();
  for (const { id } of tenants)
    await database.inTenant(id, async (tx) => tx.enqueue({ queue: "build-space", subjectId: id }));
  const [alive] = await jobs.take("build-space", 1);

  // The other one was taken by a process that is gone, and both an hour ago.
  await dataSource.query(`UPDATE pgboss.job SET state = 'active', started_on = now() - interval '1h'
    WHERE name = 'build-space'`);
  await jobs.renewLeases();

  expect(
    await dataSource.query(
      "SELECT state FROM pgboss.job WHERE name = 'build-space' ORDER BY id = $1 DESC",
      [alive.id],
    ),
  ).toEqual([{ state: "active" }, { state: "retry" }]);
});

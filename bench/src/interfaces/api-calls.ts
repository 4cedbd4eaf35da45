import { simulateMotion } from "@stillme/ml/offline";
import type { Api } from "@stillme/schema";
import { SampleSender, Stillme } from "@stillme/sdk/node";
import type { Stopwatch } from "./stopwatch.js";

const ROUNDS = 21;

/** Times a backend's and a phone's calls, for the tenant's first user. Gives that user. */
export async function timeApiCalls(
  watch: Stopwatch,
  url: string,
  secretKey: string,
): Promise<string> {
  const stillme = new Stillme({ url, secretKey });
  const { users } = await stillme.request<Api.Query>("{ users(first: 1) { nodes { id } } }");
  const user = users.nodes[0].id;
  const login = { user, device: `${user}-phone`, clock: "SAMPLE" } as const;
  const {
    token,
    session: { id: sessionId },
  } = await stillme.startSession(login);
  await watch.median("SDK: reportChallenge", ROUNDS, () =>
    stillme.reportChallenge({ sessionId, passed: true, method: "OTHER" }),
  );

  const phone = new SampleSender({ url, token });
  let take = 100;
  let start = 0;
  for (const seconds of [2.56, 25.6]) {
    const batches = Array.from({ length: ROUNDS }, () => {
      start += 1000 * seconds;
      const sitting = { person: 1, take: ++take, start: start - 1000 * seconds };
      return { motion: simulateMotion({ ...sitting, activity: "walking", seconds }) };
    });
    await watch.median(`SDK: a batch of ${seconds} s`, ROUNDS, (round) =>
      phone.send(batches[round]),
    );
  }
  await watch.median("SDK: assess", ROUNDS, () => stillme.assess({ sessionId, action: "payment" }));
  await watch.median("SDK: session", ROUNDS, () => stillme.session(sessionId));
  await watch.median("SDK: startSession and endSession", ROUNDS, async () =>
    stillme.endSession((await stillme.startSession(login)).session.id),
  );
  for (const [name, query] of Object.entries({
    "200 sessions": "{ sessions(first: 200) { nodes { state user { id } device { id } } } }",
    "200 events": "{ events(first: 200) { nodes { type user { id } } } }",
    "200 users": "{ userSummaries(first: 200) { nodes { id state eer { value } } } }",
  }))
    await watch.median(`GraphQL: ${name}`, ROUNDS, () => stillme.request(query));
  return user;
}

import { type Api, Stillme } from "@stillme/sdk/node";
import { createBank } from "./bank.js";

const {
  STILLME_URL: url = "http://127.0.0.1:4000",
  STILLME_KEY: secretKey,
  BANK_PORT: port = "4001",
} = process.env;
const origin = `http://127.0.0.1:${port}`;

try {
  if (!secretKey)
    throw new Error("Set STILLME_KEY to a secret key from `npx stillme tenant create bank`.");
  // The page is on another origin than Stillme, so the tenant must allow it.
  const stillme = new Stillme({ url, secretKey });
  const { tenant } = await stillme.request<Api.Query>("{ tenant { policy { allowedOrigins } } }");
  await stillme.request(
    "mutation ($input: PolicyInput!) { updatePolicy(input: $input) { mode } }",
    {
      input: { allowedOrigins: [...new Set([...tenant.policy.allowedOrigins, origin])] },
    },
  );
  createBank({ url, secretKey }).listen(Number(port), "127.0.0.1", (error) => {
    if (error) throw error;
    console.log(`The example bank is at ${origin}`);
  });
} catch (error) {
  console.error(`error: ${(error as Error).message}`);
  process.exitCode = 1;
}

import { type Api, Stillme, type StillmeError } from "@stillme/sdk/node";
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
  await allowOrigin(new Stillme({ url, secretKey }));
  createBank({ url, secretKey }).listen(Number(port), "127.0.0.1", (error) => {
    if (error) throw error;
    console.log(`The example bank is at ${origin}`);
  });
} catch (error) {
  console.error(`error: ${(error as Error).message}`);
  process.exitCode = 1;
}

/** The page is on another origin than Stillme, so the tenant must allow it. */
async function allowOrigin(stillme: Stillme): Promise<void> {
  const { tenant } = await stillme.request<Api.Query>("{ tenant { policy { allowedOrigins } } }");
  if (tenant.policy.allowedOrigins.includes(origin)) return;
  const input = { allowedOrigins: [...tenant.policy.allowedOrigins, origin] };
  await stillme
    .request("mutation ($input: PolicyInput!) { updatePolicy(input: $input) { mode } }", { input })
    .catch((error: StillmeError) => {
      if (error.code !== "FORBIDDEN") throw error;
      throw new Error(`Add ${origin} to the policy's allowed origins in the console's settings.`);
    });
}

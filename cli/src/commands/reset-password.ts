import { Command } from "commander";
import { asOperator } from "../as-operator.js";
import { dataOption } from "../options.js";

export const resetPasswordCommand = new Command("reset-password")
  .description("make a one-time link with which a member sets a new password")
  .argument("<email>", "the member's address")
  .option("--url <url>", "where they open the console", "http://127.0.0.1:4000")
  .addOption(dataOption())
  .action(async (email: string, { url, data }: { url: string; data: string }) => {
    if (!URL.canParse(url))
      throw new Error("--url must be an address such as https://stillme.example");
    const { createResetLink, readConfig } = await import("@stillme/server");
    const path = await asOperator(readConfig(data), {
      direct: (services) => createResetLink(services, email),
      query: "mutation ($email: String!) { result: createResetLink(email: $email) }",
      variables: { email },
    });
    console.log(
      `${new URL(path, url)}\n\nIt works once, for a day, and switches their second factor off.`,
    );
  });

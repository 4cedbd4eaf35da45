import "reflect-metadata";
import { readFile, writeFile } from "node:fs/promises";
import { codegen } from "@graphql-codegen/core";
import * as typescript from "@graphql-codegen/typescript";
import { lexicographicSortSchema, parse, printSchema } from "graphql";
import { createSchema } from "../api/schema.js";

// Writes the SDL and its TypeScript types into schema/. With --check, compares them instead.

const NOTICE = "Written by `npm run schema`. Change the server's resolvers, not this file.";
const sdl = printSchema(lexicographicSortSchema(createSchema()));
const types = await codegen({
  filename: "graphql.ts",
  schema: parse(sdl),
  documents: [],
  plugins: [{ typescript: {} }],
  pluginMap: { typescript },
  config: {
    enumsAsTypes: true,
    skipTypename: true,
    strictScalars: true,
    avoidOptionals: { field: true },
    scalars: { Base64: "string", DateTimeISO: "string" },
  },
});

const files = {
  "schema/schema.graphql": `# ${NOTICE}\n\n${sdl}\n`,
  "schema/src/graphql.ts": `// ${NOTICE}\n\n${types}`,
};
for (const [path, text] of Object.entries(files)) {
  const url = new URL(`../../../${path}`, import.meta.url);
  if (!process.argv.includes("--check")) {
    await writeFile(url, text);
  } else if ((await readFile(url, "utf8")) !== text) {
    console.error(`${path} is out of date. Run \`npm run schema\`.`);
    process.exitCode = 1;
  }
}

/** @type {import("next").NextConfig} */
export default {
  output: "export",
  // `npm run typecheck` checks the types, so that a first `npm start` need not wait for it.
  typescript: { ignoreBuildErrors: true },
  experimental: { optimizePackageImports: ["@mantine/core", "@mantine/hooks", "@mantine/charts"] },
};

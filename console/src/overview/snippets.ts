/** What a newcomer pastes, for a server at `origin`. */
export function snippetsFor(origin: string, secretKey = "$STILLME_KEY") {
  const mutation =
    'mutation { startSession(input: {user: "ada", device: "phone-1", consent: true, enroll: true}) { token } }';
  return {
    startSession: [
      `curl ${origin}/graphql`,
      `-H "Authorization: Bearer ${secretKey}"`,
      '-H "Content-Type: application/json"',
      `-d '${JSON.stringify({ query: mutation })}'`,
    ].join(" \\\n  "),
    capture: [
      `<script src="${origin}/stillme.js"></script>`,
      "<script>",
      `  Stillme.start({ url: "${origin}", token, onState: console.log });`,
      "</script>",
    ].join("\n"),
  };
}

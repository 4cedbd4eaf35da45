import { GraphQLError, GraphQLScalarType, Kind } from "graphql";
import { z } from "zod";

const base64 = z.base64();

function decode(value: unknown): Uint8Array {
  // Buffer skips what it cannot read, which would turn a damaged batch into another.
  const text = base64.safeParse(value).data;
  if (text === undefined) throw new GraphQLError("Expected bytes in padded base64.");
  return Buffer.from(text, "base64");
}

export const Base64Scalar = new GraphQLScalarType({
  name: "Base64",
  description: "Bytes, in base64 with padding.",
  specifiedByURL: "https://www.rfc-editor.org/rfc/rfc4648#section-4",
  parseValue: decode,
  parseLiteral: (node) => decode(node.kind === Kind.STRING ? node.value : undefined),
});

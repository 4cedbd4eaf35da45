import type { TypedDocumentString } from "./operations";

export type Operation<Data, Variables> = TypedDocumentString<Data, Variables>;

/** A failure with the API's code, or UNREACHABLE. */
export class ApiFailure extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

interface Answer<Data> {
  data?: Data;
  errors?: { message: string; extensions: { code: string } }[];
}

/** The cookie counts only beside these. */
export function consoleHeaders(tenantId: string | null): Record<string, string> {
  return { "x-stillme-console": "1", ...(tenantId && { "x-stillme-tenant": tenantId }) };
}

export async function request<Data, Variables>(
  tenantId: string | null,
  operation: Operation<Data, Variables>,
  variables: Variables,
): Promise<Data> {
  const answer: Answer<Data> | null = await fetch("/graphql", {
    method: "POST",
    headers: { "content-type": "application/json", ...consoleHeaders(tenantId) },
    body: JSON.stringify({ query: operation.toString(), variables }),
  })
    .then((response) => response.json())
    .catch(() => null);
  const [error] = answer?.errors ?? [];
  if (error) throw new ApiFailure(error.extensions.code, error.message);
  if (!answer?.data) throw new ApiFailure("UNREACHABLE", "The server does not answer.");
  return answer.data;
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof ApiFailure && codes.includes(error.code);
}

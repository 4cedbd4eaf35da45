import { z } from "zod";
import { ApiError } from "../errors.js";
import { MAX_NAME_LENGTH } from "../limits.js";

/** An id or a name. PostgreSQL cannot store NUL, and would change half a surrogate pair. */
export const shortText = z
  .string()
  .min(1, "must not be empty")
  .max(MAX_NAME_LENGTH, `must have at most ${MAX_NAME_LENGTH} characters`)
  .regex(/^[^\0\p{Surrogate}]*$/u, "must be valid Unicode without NUL");

export const profileName = z.object({ user: shortText, device: shortText });

/** type-graphql checks types alone, so ranges and lengths are checked here. */
export function parseInput<Output>(
  schema: z.ZodType<Output>,
  value: unknown,
  name?: string,
): Output {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const field = name ?? issue?.path.join(".");
  throw new ApiError("BAD_USER_INPUT", `${field}: ${issue?.message}.`, { field });
}

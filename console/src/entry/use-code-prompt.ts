import { useState } from "react";
import { hasCode } from "@/api/client";

/** Turns the server's request for a second factor from an error into a field that stays. */
export function useCodePrompt({ error, isPending }: { error: Error | null; isPending: boolean }) {
  const [asksForCode, setAsksForCode] = useState(false);
  const required = hasCode(error, "CODE_REQUIRED");
  if (required && !asksForCode) setAsksForCode(true);
  return { asksForCode, status: { isPending, error: required ? null : error } };
}

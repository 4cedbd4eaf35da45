import { Badge, Text } from "@mantine/core";
import type { AgeFlag, SessionState } from "@/api/operations";
import { words } from "./format";

export const STATES: Record<SessionState, { color: string; meaning: string }> = {
  ALLOW: { color: "green", meaning: "Fresh evidence for the owner" },
  UNKNOWN: { color: "gray", meaning: "Too little fresh evidence" },
  LEARNING: { color: "blue", meaning: "Enrolling, or no model yet" },
  CHALLENGE: { color: "yellow", meaning: "In doubt: ask for a password" },
  LOCK: { color: "red", meaning: "Most likely someone else" },
};

/** An enum's value in words, in its color. */
export function StatusBadge<Value extends string>(props: {
  value: Value;
  colors: Partial<Record<Value, string>>;
}) {
  return (
    <Badge color={props.colors[props.value] ?? "gray"} miw="max-content">
      {words(props.value)}
    </Badge>
  );
}

export function StateBadge({ state }: { state: SessionState }) {
  return <StatusBadge value={state} colors={{ [state]: STATES[state].color }} />;
}

export function AgeBadge({ flag }: { flag: AgeFlag }) {
  if (flag === "UNKNOWN") return <Absent>Unknown</Absent>;
  return <StatusBadge value={flag} colors={{ LIKELY_MINOR: "violet" }} />;
}

/** Stands where a value would. */
export function Absent({ children = "–" }: { children?: string }) {
  return (
    <Text span c="dimmed">
      {children}
    </Text>
  );
}

import { Group, Text } from "@mantine/core";
import {
  IconAlertTriangle,
  IconCircleCheck,
  IconHelpCircle,
  IconLock,
  IconProgress,
} from "@tabler/icons-react";
import type { ReactNode } from "react";
import type { SessionState } from "@/api/operations";
import { STATES } from "@/ui/badges";

const LIGHTS = {
  LEARNING: { title: "Learning you", icon: IconProgress },
  UNKNOWN: { title: "Not sure yet", icon: IconHelpCircle },
  ALLOW: { title: "Still you", icon: IconCircleCheck },
  CHALLENGE: { title: "Is this someone else?", icon: IconAlertTriangle },
  LOCK: { title: "Locked", icon: IconLock },
};

/** A state, large enough to read across a room. */
export function StateLight({ state, children }: { state: SessionState; children: ReactNode }) {
  const { title, icon: Glyph } = LIGHTS[state];
  const color = `--mantine-color-${STATES[state].color}-light`;
  return (
    <Group
      role="status"
      p="lg"
      bdrs="md"
      wrap="nowrap"
      bg={`var(${color})`}
      c={`var(${color}-color)`}
    >
      <Glyph size={44} stroke={1.5} style={{ flex: "none" }} />
      <div>
        <Text fz={24} fw={650} lh={1.3}>
          {title}
        </Text>
        <Text>{children}</Text>
      </div>
    </Group>
  );
}

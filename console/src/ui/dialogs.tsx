import { Button, Group, Stack, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import type { ReactNode } from "react";
import { Snippet } from "./snippet";

/** Asks before an action. Its title and its button say the same. */
export function confirm(
  action: string,
  consequence: ReactNode,
  onConfirm: () => unknown,
  color = "red",
) {
  modals.openConfirmModal({
    title: `${action}?`,
    children: <Text>{consequence}</Text>,
    labels: { confirm: action, cancel: "Cancel" },
    confirmProps: { color },
    onConfirm,
  });
}

export function openDialog(title: string, children: ReactNode): void {
  modals.open({ title, children, size: "lg" });
}

/** Shows a secret or a link that the server will not show again. */
export function revealOnce(title: string, secret: string, advice: string): void {
  const children = (
    <Stack>
      <Text>{advice} It is not shown again.</Text>
      <Snippet label={title} autoFocus>
        {secret}
      </Snippet>
      <Group justify="flex-end">
        <Button onClick={() => modals.closeAll()}>Done</Button>
      </Group>
    </Stack>
  );
  // Over the dialog that asked for it, and closed only on purpose.
  modals.open({
    title,
    children,
    size: "lg",
    withCloseButton: false,
    closeOnClickOutside: false,
    closeOnEscape: false,
  });
}

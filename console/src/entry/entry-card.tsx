import { Center, Paper, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";
import { Logo } from "@/ui/logo";

/** The frame of the pages that come before a tenant. */
export function EntryCard(props: { title: string; description?: ReactNode; children?: ReactNode }) {
  useDocumentTitle(`${props.title} · Stillme`);
  return (
    <Stack component="main" maw={440} mx="auto" px="md" pt="12vh" pb="xl" gap="xl">
      <Center>
        <Logo />
      </Center>
      <Paper p="xl" shadow="xs">
        <Stack>
          <div>
            <Title order={1} fz="xl">
              {props.title}
            </Title>
            <Text c="dimmed" mt={4}>
              {props.description}
            </Text>
          </div>
          {props.children}
        </Stack>
      </Paper>
    </Stack>
  );
}

import { Box, DataList, Group, Paper, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";

interface Heading {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Page(props: Heading & { above?: ReactNode; badges?: ReactNode }) {
  useDocumentTitle(`${props.title} · Stillme`);
  return (
    <Stack gap="lg" maw={1240} mx="auto">
      <Group justify="space-between" align="flex-end">
        <Stack gap={2} miw={0}>
          {props.above}
          <Group gap="sm">
            <Title order={1}>{props.title}</Title>
            {props.badges}
          </Group>
          {props.description && <Text c="dimmed">{props.description}</Text>}
        </Stack>
        {props.actions && <Group gap="xs">{props.actions}</Group>}
      </Group>
      {props.children}
    </Stack>
  );
}

/** With `flush`, what it holds reaches its edges, as a table does. */
export function Card({
  title,
  description,
  actions,
  flush,
  children,
}: Heading & { flush?: boolean }) {
  return (
    <Paper component="section" aria-label={title} miw={0}>
      <Group justify="space-between" align="flex-start" p="lg" pb={flush ? "xs" : "md"}>
        <Box flex="1 1 14rem" miw={0}>
          <Title order={2}>{title}</Title>
          {description && (
            <Text c="dimmed" size="xs" mt={2}>
              {description}
            </Text>
          )}
        </Box>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      <Box p={flush ? 0 : "lg"} pt={0}>
        {children}
      </Box>
    </Paper>
  );
}

export function Figure(props: { label: ReactNode; value: ReactNode; note?: ReactNode }) {
  return (
    <Paper p="md" miw={0}>
      <Text component="div" c="dimmed" fw={500}>
        {props.label}
      </Text>
      <Text component="div" className="figure" fz={26} fw={600} lh={1.4}>
        {props.value}
      </Text>
      <Text c="dimmed" size="xs">
        {props.note}
      </Text>
    </Paper>
  );
}

/** Labels and values. One whose value is undefined is left out. */
export function Facts({ of }: { of: Record<string, ReactNode> }) {
  return (
    <DataList size="sm" labelWidth={112}>
      {Object.entries(of)
        .filter(([, value]) => value !== undefined)
        .map(([label, value]) => (
          <DataList.Item key={label}>
            <DataList.ItemLabel>{label}</DataList.ItemLabel>
            <DataList.ItemValue miw={0}>{value}</DataList.ItemValue>
          </DataList.Item>
        ))}
    </DataList>
  );
}

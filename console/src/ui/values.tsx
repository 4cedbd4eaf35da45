import { Anchor, Group, Progress, Text } from "@mantine/core";
import Link from "next/link";
import type { ReactNode } from "react";
import type { IntervalFragment } from "@/api/operations";
import { Absent } from "./badges";
import { interval, moment, percent, relative } from "./format";

export const userPath = (id: string, more: Record<string, string> = {}) =>
  `/user?${new URLSearchParams({ id, ...more })}`;

export const sessionPath = (id: string) => `/session?${new URLSearchParams({ id })}`;

export function TextLink({ href, children }: { href: string; children: ReactNode }) {
  return (
    <Anchor component={Link} href={href} prefetch={false} fw={500}>
      {children}
    </Anchor>
  );
}

/** A tenant's own text, which may be long or run from right to left. */
export function Name({ children }: { children: string }) {
  return (
    <Text component="bdi" inherit truncate maw="min(18rem, 50vw)" display="block" title={children}>
      {children}
    </Text>
  );
}

export function UserLink({ id }: { id: string }) {
  return (
    <TextLink href={userPath(id)}>
      <Name>{id}</Name>
    </TextLink>
  );
}

/** Ids begin with the time, so their ends tell them apart. */
export const shortId = (id: string) => id.slice(-8);

export function SessionLink({ id }: { id: string }) {
  return (
    <TextLink href={sessionPath(id)}>
      <Text span inherit ff="monospace">
        {shortId(id)}
      </Text>
    </TextLink>
  );
}

export function Ago({ at }: { at: string | null }) {
  if (!at) return <Absent />;
  return (
    <time dateTime={at} title={moment(at)}>
      {relative(at)}
    </time>
  );
}

export function RateWithInterval({ rate }: { rate: IntervalFragment }) {
  return (
    <span>
      <Text span fw={600}>
        {percent(rate.value)}
      </Text>{" "}
      <Text span c="dimmed" size="xs">
        {interval(rate)}
      </Text>
    </span>
  );
}

export function Meter(props: {
  share: number;
  label: string;
  color?: string;
  children?: ReactNode;
}) {
  const { share, label, color, children = percent(share, 0) } = props;
  return (
    <Group gap="xs" wrap="nowrap">
      <Progress value={100 * share} color={color} w={72} miw={72} size="sm" aria-label={label} />
      <span>{children}</span>
    </Group>
  );
}

export function RiskMeter({ risk }: { risk: number | null }) {
  if (risk === null) return <Absent />;
  const color = risk >= 0.9 ? "red" : risk >= 0.5 ? "yellow.5" : "green.5";
  return (
    <Meter share={risk} label="Risk" color={color}>
      {risk.toFixed(2)}
    </Meter>
  );
}

/** An error's text, under what it concerns. */
export function Problem({ children }: { children: string | null | undefined }) {
  if (!children) return null;
  return (
    <Text
      size="xs"
      c="var(--mantine-color-error)"
      miw={160}
      maw={360}
      style={{ whiteSpace: "normal" }}
    >
      {children}
    </Text>
  );
}

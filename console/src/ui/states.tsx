import { Alert, Button, EmptyState, Skeleton, Stack } from "@mantine/core";
import { type Icon, IconAlertTriangle, IconInbox, IconLock } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { hasCode } from "@/api/client";
import type { Loading } from "@/api/hooks";
import { timeOfDay } from "./format";

export interface EmptyProps {
  title: string;
  description: ReactNode;
  icon?: Icon;
  action?: ReactNode;
}

export function Empty({ title, description, icon: Glyph = IconInbox, action }: EmptyProps) {
  return (
    <EmptyState size="sm" variant="light" p="xl" icon={<Glyph />} {...{ title, description }}>
      {action && <EmptyState.Actions>{action}</EmptyState.Actions>}
    </EmptyState>
  );
}

export function AdminsOnly() {
  const description = "Your role in this tenant is analyst. An admin can change that.";
  return <Empty icon={IconLock} title="Only admins can open this" description={description} />;
}

function Failed({ error, retry }: { error: Error; retry(): unknown }) {
  if (hasCode(error, "FORBIDDEN")) return <AdminsOnly />;
  return (
    <div role="alert">
      <Empty
        icon={IconAlertTriangle}
        title="This did not load"
        description={error.message}
        action={
          <Button variant="default" onClick={() => retry()}>
            Try again
          </Button>
        }
      />
    </div>
  );
}

interface LoadedProps<Data> {
  query: Loading<Data>;
  /** Of the placeholder, so that the page does not jump. */
  height?: number;
  children(data: Data): ReactNode;
}

/** Covers a query's loading, failure and staleness. */
export function Loaded<Data>({ query, height = 160, children }: LoadedProps<Data>) {
  const { data, error, dataUpdatedAt, refetch } = query;
  if (data === undefined && error) return <Failed error={error} retry={refetch} />;
  if (data === undefined) {
    return (
      <Stack role="status" aria-label="Loading" h={height} p="md" gap="xs">
        <Skeleton h={16} w="40%" />
        <Skeleton flex={1} />
      </Stack>
    );
  }
  return (
    <>
      {error && (
        <Alert color="yellow" p="xs" m="xs">
          {error.message} This is as it was at {timeOfDay(dataUpdatedAt)}.
        </Alert>
      )}
      {children(data)}
    </>
  );
}

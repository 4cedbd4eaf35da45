import { Paper } from "@mantine/core";
import { usePages } from "@/api/hooks";
import { type ProfileInput, ProfileSessionsDocument } from "@/api/operations";
import { SessionsTable } from "@/sessions/sessions-table";

export function ProfileSessions({ profile }: { profile: ProfileInput }) {
  const query = usePages(
    ProfileSessionsDocument,
    { ...profile, after: null },
    (data) => data.profile?.sessions,
    {
      everyMs: 5_000,
    },
  );
  return (
    <Paper>
      <SessionsTable query={query} emptyTitle="No sessions" />
    </Paper>
  );
}

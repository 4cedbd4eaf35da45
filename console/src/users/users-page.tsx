"use client";

import { Button, Paper, Text } from "@mantine/core";
import { IconSearchOff, IconUsers } from "@tabler/icons-react";
import Link from "next/link";
import { request } from "@/api/client";
import { usePages } from "@/api/hooks";
import { type UserOrder, UsersDocument, type UsersQuery } from "@/api/operations";
import { useTenantId } from "@/shell/tenant-context";
import { Absent, AgeBadge, StateBadge } from "@/ui/badges";
import { type Column, DataTable } from "@/ui/data-table";
import { ExportButton } from "@/ui/export-button";
import { SIGNALS } from "@/ui/format";
import { Page } from "@/ui/layout";
import { SearchInput } from "@/ui/search-input";
import { setParams, useChoice, useParam } from "@/ui/url-state";
import { Ago, Meter, RateWithInterval, UserLink } from "@/ui/values";

type User = UsersQuery["userSummaries"]["nodes"][number];

const ORDERS: Record<UserOrder, string> = {
  LAST_LOGIN: "Last login",
  FIRST_SEEN: "First seen",
  ID: "User",
  EER: "EER, 95% interval",
};

export function UsersPage() {
  const tenantId = useTenantId();
  const order = useChoice("order", ORDERS).value;
  const descending = useParam("ascending") === "";
  const variables = { search: useParam("search"), order, descending };
  const query = usePages(UsersDocument, variables, (data) => data.userSummaries, {
    everyMs: 10_000,
    keepShown: true,
  });
  const sortedBy = (by: UserOrder, cell: Column<User>["cell"]): Column<User> => {
    const ascendsNext = by === order ? descending : by === "ID";
    const toggle = () => setParams({ order: by, ascending: ascendsNext ? "1" : "" });
    const direction = descending ? "descending" : "ascending";
    return {
      title: ORDERS[by],
      cell,
      sort: { toggle, direction: by === order ? direction : undefined },
    };
  };
  return (
    <Page
      title="Users"
      description="The EER is that of a user's weakest signal, on a single window, stroke or entry."
      actions={
        <>
          <SearchInput param="search" label="Search by id" />
          <ExportButton
            fileName="users.csv"
            readPage={async (after) =>
              (
                await request(tenantId, UsersDocument, {
                  ...variables,
                  order: "ID",
                  descending: false,
                  first: 200,
                  after,
                })
              ).userSummaries
            }
            columns={CSV_COLUMNS}
          />
        </>
      }
    >
      <Paper>
        <DataTable
          label="Users"
          query={query}
          keyOf={({ id }) => id}
          columns={[
            sortedBy("ID", ({ id }) => <UserLink id={id} />),
            {
              title: "State",
              cell: ({ state }) =>
                state ? <StateBadge state={state} /> : <Absent>Signed out</Absent>,
            },
            sortedBy("EER", (user) => <Eer {...user} />),
            { title: "Age", cell: ({ ageFlag }) => <AgeBadge flag={ageFlag} /> },
            { title: "Enrollment", cell: (user) => <Enrollment {...user} /> },
            { title: "Devices", cell: ({ devices }) => devices },
            sortedBy("LAST_LOGIN", ({ lastLoginAt }) => <Ago at={lastLoginAt} />),
            sortedBy("FIRST_SEEN", ({ createdAt }) => <Ago at={createdAt} />),
          ]}
          empty={
            variables.search
              ? {
                  icon: IconSearchOff,
                  title: "No user matches",
                  description: "Any part of an id will do, in any letter case.",
                }
              : {
                  icon: IconUsers,
                  title: "No users yet",
                  description: "A user appears when your backend first starts a session for them.",
                  action: (
                    <Button component={Link} href="/try">
                      Enroll yourself
                    </Button>
                  ),
                }
          }
        />
      </Paper>
    </Page>
  );
}

function Eer({ eer, eerSignal }: User) {
  if (!eer || !eerSignal) return <Absent>Too little data</Absent>;
  return (
    <>
      <RateWithInterval rate={eer} />
      <Text span size="xs" c="dimmed">
        {" "}
        · {SIGNALS[eerSignal].label}
      </Text>
    </>
  );
}

function Enrollment({ enrollment, enrollmentProgress }: User) {
  if (enrollment === "NONE") return <Absent>Not started</Absent>;
  if (enrollment === "COLLECTING")
    return <Meter share={enrollmentProgress} label="Toward a first model" />;
  return enrollment === "GUARDED" ? "First model" : "Enrolled";
}

const CSV_COLUMNS: Record<string, (user: User) => string | number | null | undefined> = {
  user: ({ id }) => id,
  state: ({ state }) => state,
  eer: ({ eer }) => eer?.value,
  eer_low: ({ eer }) => eer?.low,
  eer_high: ({ eer }) => eer?.high,
  eer_signal: ({ eerSignal }) => eerSignal,
  age_flag: ({ ageFlag }) => ageFlag,
  enrollment: ({ enrollment }) => enrollment,
  enrollment_progress: ({ enrollmentProgress }) => enrollmentProgress,
  devices: ({ devices }) => devices,
  last_login: ({ lastLoginAt }) => lastLoginAt,
  first_seen: ({ createdAt }) => createdAt,
};

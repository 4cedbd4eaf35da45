"use client";

import { Paper } from "@mantine/core";
import { useWorkplace } from "@/shell/tenant-context";
import { Page } from "@/ui/layout";
import { AdminsOnly } from "@/ui/states";
import { UrlTabs } from "@/ui/url-tabs";
import { AuditLog } from "./audit-log";
import { Keys } from "./keys";
import { Members } from "./members";
import { Policy } from "./policy";
import { Webhooks } from "./webhooks";

const LABELS = {
  policy: "Policy",
  keys: "Keys",
  members: "Members",
  webhooks: "Webhooks",
  audit: "Audit log",
};
const SECTIONS = {
  policy: Policy,
  keys: Keys,
  members: Members,
  webhooks: Webhooks,
  audit: AuditLog,
};

export function SettingsPage() {
  const { isAdmin } = useWorkplace();
  return (
    <Page title="Settings" description="They hold for this tenant alone.">
      <UrlTabs labels={LABELS}>
        {(tab) => {
          const Section = SECTIONS[tab];
          if (isAdmin || tab === "policy") return <Section />;
          return (
            <Paper>
              <AdminsOnly />
            </Paper>
          );
        }}
      </UrlTabs>
    </Page>
  );
}

"use client";

import { Badge, NativeSelect } from "@mantine/core";
import { IconDeviceMobileOff, IconUserQuestion } from "@tabler/icons-react";
import { useApi } from "@/api/hooks";
import { UserDocument, type UserQuery } from "@/api/operations";
import { useWorkplace } from "@/shell/tenant-context";
import { StateBadge } from "@/ui/badges";
import { moment } from "@/ui/format";
import { Page } from "@/ui/layout";
import { Empty, Loaded } from "@/ui/states";
import { setParams, useParam } from "@/ui/url-state";
import { UrlTabs } from "@/ui/url-tabs";
import { TextLink } from "@/ui/values";
import { Accuracy } from "./accuracy";
import { AgeEvidence } from "./age-evidence";
import { Devices } from "./devices";
import { Enrollments } from "./enrollments";
import { PrivacyActions } from "./privacy-actions";
import { ProfileSessions } from "./profile-sessions";
import { Versions } from "./versions";
import { Weights } from "./weights";

type User = NonNullable<UserQuery["user"]>;

const TABS = {
  accuracy: "Accuracy",
  sessions: "Sessions",
  versions: "Model versions",
  devices: "Devices and enrollment",
  weights: "Weights",
  age: "Age",
};

export function UserPage() {
  const id = useParam("id");
  const { isAdmin } = useWorkplace();
  const query = useApi(UserDocument, { id }, { everyMs: 10_000 });
  const user = query.data?.user;
  const doubt = user?.profiles.nodes.find(({ openDoubt }) => openDoubt)?.openDoubt;
  return (
    <Page
      title={id || "User"}
      above={<TextLink href="/users">Users</TextLink>}
      description={user && `First seen ${moment(user.createdAt)}`}
      badges={
        <>
          {doubt && <StateBadge state={doubt} />}
          {user && !user.consentedAt && <Badge color="gray">No consent</Badge>}
        </>
      }
      actions={user && isAdmin && <PrivacyActions user={id} />}
    >
      <Loaded query={query} height={480}>
        {({ user }) =>
          user ? (
            <UrlTabs labels={TABS}>{(tab) => <Section user={user} tab={tab} />}</UrlTabs>
          ) : (
            <Empty
              icon={IconUserQuestion}
              title="There is no such user"
              description="They may belong to another tenant, or have been erased."
            />
          )
        }
      </Loaded>
    </Page>
  );
}

function Section({ user, tab }: { user: User; tab: keyof typeof TABS }) {
  const wanted = useParam("device");
  if (tab === "weights") return <Weights user={user.id} />;
  if (tab === "age") return <AgeEvidence user={user} />;

  const devices = user.profiles.nodes.map(({ device }) => device);
  const device = (devices.find(({ id }) => id === wanted) ?? devices[0])?.id;
  if (device === undefined)
    return (
      <Empty
        icon={IconDeviceMobileOff}
        title="No device yet"
        description="This user has had no session."
      />
    );
  const profile = { user: user.id, device };
  return (
    <>
      {tab === "devices" && <Devices user={user.id} />}
      {devices.length > 1 && (
        <NativeSelect
          label="Device"
          description="Each has its own samples, models and doubt."
          maw={320}
          data={devices.map(({ id, name }) => ({ value: id, label: name ?? id }))}
          value={device}
          onChange={({ currentTarget }) => setParams({ device: currentTarget.value })}
        />
      )}
      {tab === "accuracy" && <Accuracy profile={profile} />}
      {tab === "sessions" && <ProfileSessions profile={profile} />}
      {tab === "versions" && <Versions profile={profile} />}
      {tab === "devices" && <Enrollments profile={profile} />}
    </>
  );
}

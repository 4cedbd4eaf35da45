import {
  ActionIcon,
  Button,
  Menu,
  useComputedColorScheme,
  useMantineColorScheme,
} from "@mantine/core";
import {
  IconCheck,
  IconLogout,
  IconMoon,
  IconPlus,
  IconSelector,
  IconSun,
  IconUser,
  IconUserShield,
} from "@tabler/icons-react";
import Link from "next/link";
import { useAction } from "@/api/hooks";
import { SignOutDocument } from "@/api/operations";
import { openDialog } from "@/ui/dialogs";
import { words } from "@/ui/format";
import { Name } from "@/ui/values";
import { NewTenantForm } from "./new-tenant";
import { useWorkplace } from "./tenant-context";

export function TenantMenu() {
  const { account, tenant, switchTo } = useWorkplace();
  return (
    <Menu position="bottom-start" shadow="md">
      <Menu.Target>
        <Button
          variant="default"
          rightSection={<IconSelector size={16} />}
          aria-label={`Tenant: ${tenant.name}`}
        >
          <Name>{tenant.name}</Name>
        </Button>
      </Menu.Target>
      <Menu.Dropdown mah="70vh" miw={220} style={{ overflowY: "auto" }}>
        {account.tenants.map(({ id, name }) => (
          <Menu.Item
            key={id}
            rightSection={id === tenant.id && <IconCheck size={16} />}
            onClick={() => switchTo(id)}
          >
            <Name>{name}</Name>
          </Menu.Item>
        ))}
        {account.isOperator && (
          <>
            <Menu.Divider />
            <Menu.Item
              leftSection={<IconPlus size={16} />}
              onClick={() => openDialog("New tenant", <NewTenantForm onCreated={switchTo} />)}
            >
              New tenant
            </Menu.Item>
          </>
        )}
      </Menu.Dropdown>
    </Menu>
  );
}

export function AccountMenu() {
  const { account, tenant } = useWorkplace();
  const signOut = useAction(SignOutDocument);
  const { toggleColorScheme } = useMantineColorScheme();
  const dark = useComputedColorScheme() === "dark";
  return (
    <Menu position="bottom-end" shadow="md">
      <Menu.Target>
        <ActionIcon variant="light" size="lg" radius="xl" aria-label="Your account">
          <IconUser size={18} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>
          {account.email} · {account.isOperator ? "Operator" : words(tenant.role)}
        </Menu.Label>
        <Menu.Item component={Link} href="/account" leftSection={<IconUserShield size={16} />}>
          Password and second factor
        </Menu.Item>
        <Menu.Item
          leftSection={dark ? <IconSun size={16} /> : <IconMoon size={16} />}
          onClick={toggleColorScheme}
        >
          {dark ? "Light mode" : "Dark mode"}
        </Menu.Item>
        <Menu.Item leftSection={<IconLogout size={16} />} onClick={() => signOut.run({})}>
          Sign out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}

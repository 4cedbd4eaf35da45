import { Alert, AppShell, Badge, Burger, Button, Group, NavLink, Stack } from "@mantine/core";
import { useDisclosure, useMediaQuery } from "@mantine/hooks";
import {
  IconActivity,
  IconBrain,
  IconHandFinger,
  IconLayoutDashboard,
  IconSettings,
  IconShieldSearch,
  IconUsers,
} from "@tabler/icons-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { useApi } from "@/api/hooks";
import { useLiveEvents } from "@/api/live-events";
import { TenantStatusDocument } from "@/api/operations";
import { Logo } from "@/ui/logo";
import { AccountMenu, TenantMenu } from "./menus";
import { SimulatedBanner } from "./simulated-banner";
import { useWorkplace } from "./tenant-context";

const SECTIONS = [
  { href: "/", label: "Overview", icon: IconLayoutDashboard, paths: /^\/$/ },
  { href: "/review", label: "Review", icon: IconShieldSearch, paths: /^\/review/ },
  { href: "/sessions", label: "Sessions", icon: IconActivity, paths: /^\/session/ },
  { href: "/users", label: "Users", icon: IconUsers, paths: /^\/user/ },
  { href: "/models", label: "Models", icon: IconBrain, paths: /^\/models/ },
  { href: "/try", label: "Try it", icon: IconHandFinger, paths: /^\/try/ },
  { href: "/settings", label: "Settings", icon: IconSettings, paths: /^\/settings/ },
];

export function Frame({ children }: { children: ReactNode }) {
  const { tenant } = useWorkplace();
  const path = usePathname();
  const live = useLiveEvents(tenant.id);
  const monitors = useApi(TenantStatusDocument, {}).data?.tenant.policy.mode === "MONITOR";
  const [opened, menu] = useDisclosure();
  const narrow = useMediaQuery("(max-width: 47.99em)");
  return (
    <AppShell
      header={{ height: 56 }}
      navbar={{ width: 216, breakpoint: "sm", collapsed: { mobile: !opened } }}
      padding={{ base: "sm", sm: "xl" }}
    >
      <Button component="a" href="#content" className="skip-link">
        Skip to the content
      </Button>
      <AppShell.Header>
        <Group h="100%" px="md" gap="xs" wrap="nowrap">
          <Burger
            opened={opened}
            onClick={menu.toggle}
            hiddenFrom="sm"
            size="sm"
            aria-label="Menu"
            aria-expanded={opened}
          />
          <Group w={208} visibleFrom="sm" pl={4}>
            <Logo />
          </Group>
          <TenantMenu />
          <Badge
            variant="dot"
            color={live ? "green" : "gray"}
            ml="auto"
            miw="max-content"
            bd={0}
            bg="none"
          >
            {live ? "Live" : "Connecting"}
          </Badge>
          <AccountMenu />
        </Group>
      </AppShell.Header>
      <AppShell.Navbar p="sm" aria-label="Sections" inert={narrow && !opened}>
        <Stack gap={2}>
          {SECTIONS.map(({ href, label, icon: Glyph, paths }) => (
            <NavLink
              key={href}
              component={Link}
              href={href}
              label={label}
              leftSection={<Glyph size={18} />}
              active={paths.test(path)}
              aria-current={paths.test(path) ? "page" : undefined}
              onClick={menu.close}
              bdrs="md"
              fw={500}
            />
          ))}
        </Stack>
      </AppShell.Navbar>
      <AppShell.Main id="content">
        {tenant.simulated && <SimulatedBanner />}
        {monitors && (
          <Alert role="note" color="yellow" maw={1240} mx="auto" mb="lg" py="xs">
            <b>Monitoring only.</b> Challenges and locks show here, also an analyst's, but no app or
            phone is told.
          </Alert>
        )}
        {children}
      </AppShell.Main>
    </AppShell>
  );
}

import { Stack, Tabs } from "@mantine/core";
import type { ReactNode } from "react";
import { useChoice } from "./url-state";

/** Tabs that keep their choice in the address, and load only the one that is open. */
export function UrlTabs<Tab extends string>(props: {
  labels: Record<Tab, string>;
  children(tab: Tab): ReactNode;
}) {
  const { value: tab, onChange, data } = useChoice("tab", props.labels);
  return (
    <Tabs value={tab} onChange={onChange}>
      <Tabs.List mb="lg" style={{ flexWrap: "nowrap", overflowX: "auto" }}>
        {data.map(({ value, label }) => (
          <Tabs.Tab key={value} value={value}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Tabs.Panel value={tab}>
        <Stack gap="lg">{props.children(tab)}</Stack>
      </Tabs.Panel>
    </Tabs>
  );
}

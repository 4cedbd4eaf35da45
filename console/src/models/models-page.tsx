"use client";

import { SimpleGrid } from "@mantine/core";
import { Page } from "@/ui/layout";
import { Families } from "./families";
import { MinorDetector } from "./minor-detector";
import { NetworkJobs, RecentVersions } from "./trainings";
import { Workers } from "./workers";

export function ModelsPage() {
  return (
    <Page title="Models" description="What is training, where, and how well each family does here.">
      <SimpleGrid cols={{ base: 1, lg: 2 }} spacing="lg">
        <Workers />
        <MinorDetector />
      </SimpleGrid>
      <Families />
      <NetworkJobs />
      <RecentVersions />
    </Page>
  );
}

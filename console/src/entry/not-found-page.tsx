"use client";

import { Button } from "@mantine/core";
import Link from "next/link";
import { EntryCard } from "./entry-card";

export function NotFoundPage() {
  return (
    <EntryCard title="There is no such page" description="The link may be cut off or mistyped.">
      <Button component={Link} href="/">
        Go to the overview
      </Button>
    </EntryCard>
  );
}

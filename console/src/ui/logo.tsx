import { Group, Text } from "@mantine/core";
import Image from "next/image";

export function Logo() {
  return (
    <Group gap={10} wrap="nowrap">
      <Image src="/icon.svg" alt="" width={28} height={28} unoptimized loading="eager" />
      <Text span fz="lg" fw={650} lts={-0.3}>
        Stillme
      </Text>
    </Group>
  );
}

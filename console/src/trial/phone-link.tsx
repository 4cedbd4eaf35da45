import { Alert, Group, List, NativeSelect, Stack, Text } from "@mantine/core";
import { useState } from "react";
import { useApi } from "@/api/hooks";
import { LanOriginsDocument } from "@/api/operations";
import { Card } from "@/ui/layout";
import { Scannable } from "@/ui/scannable";
import { Snippet } from "@/ui/snippet";

/** Where a phone can reach this server over HTTPS. Undefined while that is not known. */
export function usePhoneOrigins(): string[] | undefined {
  const { data, error } = useApi(LanOriginsDocument, {});
  if (!data && !error) return undefined;
  return [
    ...(data?.lanOrigins ?? []),
    ...(location.protocol === "https:" ? [location.origin] : []),
  ];
}

export function PhoneSetup() {
  return (
    <Stack gap="xs" w="100%">
      <Text>
        Phones give motion only over HTTPS. Start the server with this option, and come back:
      </Text>
      <Snippet label="the command">npm start -- --lan</Snippet>
    </Stack>
  );
}

export function PhoneLink({ token }: { token: string }) {
  const origins = usePhoneOrigins() ?? [];
  const [chosen, setChosen] = useState<string>();
  const origin = chosen ?? origins[0];
  if (!origin) return null;
  const link = `${origin}/phone#${token}`;
  return (
    <Card
      title="Scan this with your phone"
      description="The code works for 15 minutes, for this trial alone."
    >
      <Group align="flex-start" gap="xl">
        <Scannable value={link} label="QR code of the phone's page" />
        <Stack flex="1 1 16rem">
          <List type="ordered" size="sm" spacing="xs">
            <List.Item>Put the phone on the same network as this server.</List.Item>
            <List.Item>
              Scan the code, or open <a href={link}>its link</a> there, and allow motion.
            </List.Item>
            <List.Item>Walk around with the phone in your hand, and scroll now and then.</List.Item>
          </List>
          {origin !== location.origin && (
            <Alert color="blue" title="The phone will warn of the certificate">
              No authority signs for an address on a local network, so the server signed its own.
              Check that the address is {origin}. In Safari, tap Show Details and then visit this
              website. In Chrome, tap Advanced and then Proceed.
            </Alert>
          )}
          {origins.length > 1 && (
            <NativeSelect
              label="If it does not load, try another address"
              data={origins}
              value={origin}
              onChange={({ currentTarget }) => setChosen(currentTarget.value)}
            />
          )}
        </Stack>
      </Group>
    </Card>
  );
}

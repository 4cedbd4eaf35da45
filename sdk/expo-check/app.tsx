import { type Status, start } from "@stillme/sdk/expo";
import * as battery from "expo-battery";
import * as sensors from "expo-sensors";
import { useEffect, useState } from "react";
import { AppState, Dimensions, Platform, Text, TextInput, View } from "react-native";

export function Account({ url, token }: { url: string; token: string }) {
  const [stillme, setStillme] = useState<ReturnType<typeof start>>();
  const [status, onState] = useState<Status>();
  useEffect(() => {
    const client = start({ url, token, onState, sensors, battery, Platform, Dimensions, AppState });
    setStillme(client);
    return client.stop;
  }, [url, token]);

  return (
    <View {...stillme?.touchProps}>
      <Text>{status?.state}</Text>
      <TextInput secureTextEntry {...stillme?.typingProps({ name: "password", fixed: true })} />
      <View {...stillme?.privateProps} />
    </View>
  );
}

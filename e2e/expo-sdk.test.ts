import { unpackSamples } from "@stillme/schema";
import { deviceId, start } from "@stillme/sdk/expo";
import { expect, onTestFinished, test, vi } from "vitest";
import WebSocket from "ws";
import { useTestApp } from "../server/src/testing/test-app.js";
import { freshMotion } from "../server/src/testing/test-phone.js";

const app = useTestApp();
const G = 9.80665;
vi.stubGlobal("WebSocket", WebSocket);

/** Stands in for a sensor of expo-sensors. One with a `reading` gives it as soon as it is heard. */
function fakeSensor(reading) {
  const listeners = new Set();
  return {
    listeners,
    isAvailableAsync: async () => true,
    setUpdateInterval: vi.fn(),
    addListener(listener) {
      listeners.add(listener);
      if (reading) setTimeout(() => listener(reading));
      return { remove: () => listeners.delete(listener) };
    },
    emit: (value) => [...listeners].map((listener) => listener(value)),
  };
}

async function openApp(OS, bank) {
  const session = await (bank ?? (await app.newTenant())).signIn();
  const sensors = {
    Accelerometer: fakeSensor(),
    Gyroscope: fakeSensor(),
    LightSensor: fakeSensor({ illuminance: 320 }),
    Barometer: fakeSensor({ pressure: 1013 }),
  };
  const appState = fakeSensor();
  const client = start({
    url: app.url,
    token: session.credential,
    sensors,
    battery: { getBatteryLevelAsync: async () => -1 },
    Platform: { OS },
    Dimensions: { get: () => ({ width: 400, height: 800 }) },
    AppState: { addEventListener: (_, listener) => appState.addListener(listener) },
  });
  onTestFinished(client.stop);
  await vi.waitUntil(() => client.status, 30_000);
  const received = async () => {
    await client.flush();
    const cipher = await app.services.database.inTenant(session.tenant.id, (tx) =>
      app.services.keyring.cipherOf(tx),
    );
    const rows = await session.tenant.sql("SELECT * FROM batches ORDER BY sequence");
    return rows.map((row) =>
      unpackSamples(
        cipher.open(row.sealed_samples, `batch/${row.session_id}/${row.sequence}/${row.stream}`),
      ),
    );
  };
  return { client, sensors, appState, session, received };
}

test.each([
  ["android", 1],
  ["ios", -1],
])("%s's readings in g give the same samples as any platform's", async (OS, sign) => {
  const { sensors, received } = await openApp(OS);
  // Android 12 allows no more than 200 Hz without a permission.
  expect(sensors.Accelerometer.setUpdateInterval.mock.calls).toEqual([[20]]);
  const { t, ax, ay, az, gx, gy, gz } = freshMotion({ person: 1, seconds: 1 });
  for (const row of t.keys()) {
    const timestamp = 86_400 + t[row] / 1000;
    sensors.Gyroscope.emit({ x: gx[row], y: gy[row], z: gz[row], timestamp });
    sensors.Accelerometer.emit({
      x: (sign * ax[row]) / G,
      y: (sign * ay[row]) / G,
      z: (sign * az[row]) / G,
      timestamp,
    });
  }

  const [motion] = (await received()).flatMap((batch) => batch.motion ?? []);

  for (const [name, values] of Object.entries({ ax, ay, az, gx, gy, gz })) {
    expect([...motion[name]]).toEqual([...values].map((value) => expect.closeTo(value, 2)));
  }
  expect(motion.t.at(-1) - motion.t[0]).toBeCloseTo(980, 0);
});

test("touch and text give timing and swipes, and nothing of a tap's place, a private area or the text", async () => {
  const { client, received } = await openApp("android");
  const { touchProps, privateProps, typingProps } = client;
  const at = (pageX, timestamp) => ({
    nativeEvent: { changedTouches: [{ identifier: 0, pageX, pageY: 100, timestamp }] },
  });
  const drag = (from, to, time) => {
    touchProps.onTouchStart(at(from, time));
    touchProps.onTouchEnd(at(to, time + 50));
  };
  client.addContext(undefined);
  typingProps({ name: "broken", fixed: false }).onChange({ nativeEvent: {} });
  drag(111, 112, 0);
  drag(50, 300, 100);
  privateProps.onTouchStart(at(60, 200));
  drag(60, 310, 200);
  const password = typingProps({ name: "password", fixed: true });
  for (const text of ["s", "se", "sec", "secr"]) password.onChange({ nativeEvent: { text } });
  password.onEndEditing();
  typingProps({ name: "iban", fixed: false }).onChange({
    nativeEvent: { text: "DE02120300000000202051" },
  });

  const batches = await received();

  expect(batches.flatMap(({ touch }) => [...(touch?.x ?? [])]).filter(Number.isFinite)).toEqual([
    50, 300,
  ]);
  expect(
    batches.flatMap(({ keys = [] }) => keys).map(({ t, ...entry }) => [t.length, entry]),
  ).toEqual([
    [4, { field: "password", fixed: true }],
    [1, { field: "iban", fixed: false, source: "pasted" }],
  ]);
});

test("it reads the context sensors that the plan lists, hears a lock, and leaves no listener", async () => {
  const bank = await app.newTenant();
  await bank.signIn();
  const ranking = "[LIGHT, WIFI, GPS, BATTERY, TEMPERATURE, MICROPHONE, PRESSURE]";
  const { revision } = await bank.run(
    `mutation { rankFeatures(input: {user: "ada", ranking: ${ranking}}) { revision } }`,
  );
  await bank.run(
    `mutation { agreeToWeights(input: {user: "ada", revision: ${revision}}) { revision } }`,
  );
  const { client, sensors, appState, session, received } = await openApp("ios", bank);

  const { context } = await vi.waitUntil(async () => (await received())[0], 30_000);
  expect(context.columns).toEqual(new Map([["light.lux", Float32Array.of(320)]]));
  await session.reportChallenge(false);
  await vi.waitUntil(() => client.status.state === "LOCK", 30_000);

  client.stop();
  expect([...Object.values(sensors), appState].map(({ listeners }) => listeners.size)).toEqual([
    0, 0, 0, 0, 0,
  ]);
});

test("the device id is made once", async () => {
  const kept = new Map();
  const store = {
    getItem: async (key) => kept.get(key) ?? null,
    setItem: async (key, value) => void kept.set(key, value),
  };
  expect([await deviceId(store, () => "first"), await deviceId(store, () => "second")]).toEqual([
    "first",
    "first",
  ]);
});

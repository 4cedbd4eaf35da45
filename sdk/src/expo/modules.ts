// The parts of Expo and React Native that the client uses. The app passes the modules in, so that
// it installs only the sensors that it wants. `sdk/expo-check` holds these types to the real ones.

export interface Sensor<Reading> {
  isAvailableAsync(): Promise<boolean>;
  setUpdateInterval(intervalMs: number): void;
  addListener(listener: (reading: Reading) => void): { remove(): void };
}

/** Its timestamp is in seconds since the phone started. */
export type AxesSensor = Sensor<{ x: number; y: number; z: number; timestamp: number }>;

export interface ExpoModules {
  /** From `expo-sensors`. DeviceMotion is not used: its signs and axes differ between systems. */
  sensors: {
    Accelerometer: AxesSensor;
    Gyroscope?: AxesSensor;
    Magnetometer?: AxesSensor;
    Barometer?: Sensor<{ pressure: number }>;
    LightSensor?: Sensor<{ illuminance: number }>;
  };
  /** `expo-battery`. */
  battery?: { getBatteryLevelAsync(): Promise<number> };
  /** From `react-native`. */
  Platform: { OS: string };
  Dimensions: { get(name: "window"): { width: number; height: number } };
  AppState: {
    addEventListener(name: "change", listener: (state: string) => void): { remove(): void };
  };
}

interface NativeTouch {
  identifier: number | string;
  pageX: number;
  pageY: number;
  timestamp: number;
  force?: number;
}

export interface NativeTouchEvent {
  nativeEvent: { changedTouches: readonly NativeTouch[] };
}

export interface KeyValueStore {
  getItem(key: string): Promise<string | null>;
  setItem(key: string, value: string): Promise<void>;
}

const DEVICE_KEY = "stillme.device";

let deviceOfThisPage: string | undefined;

/** The random id of this browser, to pass to the backend at login. Without storage it lasts one page. */
export function deviceId(): string {
  deviceOfThisPage ??= Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
  try {
    const id = localStorage.getItem(DEVICE_KEY) ?? deviceOfThisPage;
    localStorage.setItem(DEVICE_KEY, id);
    return id;
  } catch {
    return deviceOfThisPage;
  }
}

/** Leaves a value for this tab's next page. Where storage is blocked or full, it is dropped. */
export function holdOver(key: string, value: unknown): void {
  try {
    sessionStorage.setItem(`stillme.1.${key}`, JSON.stringify(value));
  } catch {}
}

export function takeHeldOver<Value>(key: string): Value | null {
  try {
    const text = sessionStorage.getItem(`stillme.1.${key}`);
    sessionStorage.removeItem(`stillme.1.${key}`);
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

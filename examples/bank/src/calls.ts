import { element } from "./dom.js";

let waitingForStepUp: (() => void)[] = [];

/** Calls the bank. On a step-up challenge it shows the lock screen, and then tries again. */
export async function call<Answer>(path: string, body: object = {}): Promise<Answer> {
  const response = await fetch(`/api/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });
  if (response.headers.get("www-authenticate")?.includes("insufficient_user_authentication")) {
    showLockScreen();
    await new Promise<void>((resolve) => waitingForStepUp.push(resolve));
    return call(path, body);
  }
  if (response.status === 401) await signOut();
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.message);
  return answer;
}

export async function signOut(): Promise<void> {
  await call("logout");
  location.reload();
}

export function showLockScreen(): void {
  const lock = element<HTMLDialogElement>("lock");
  if (!lock.open) lock.showModal();
}

export async function stepUp(password: string): Promise<void> {
  await call("step-up", { password });
  element<HTMLDialogElement>("lock").close();
  for (const retry of waitingForStepUp) retry();
  waitingForStepUp = [];
}

export function element<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
}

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

/** Runs an action when a form is sent, and shows its outcome in the form. */
export function onSubmit(id: string, action: (fields: FormData) => Promise<string>): void {
  const form = element<HTMLFormElement>(id);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const fields = new FormData(form);
    for (const input of Array.from(form.querySelectorAll<HTMLInputElement>("[type=password]")))
      input.value = "";
    (form.querySelector("output") as HTMLOutputElement).value = await action(fields).catch(
      (error: Error) => error.message,
    );
  });
}

export function element<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  return document.getElementById(id) as Kind;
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

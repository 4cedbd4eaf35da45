import type { Edit, Field } from "../core/typing-recorder.js";
import { clockTime, elementOf, type Page } from "./page.js";

/** By `input` events, since soft keyboards give no real key events. It never reads what was typed. */
export function captureTyping(
  { recorders: { typing }, board, listen }: Page,
  onFinish: () => void,
): void {
  listen("input", (event) => {
    const element = elementOf(event);
    const field = element && fieldOf(element);
    if (!field) return;
    const edit = editOf((event as InputEvent).inputType, element as HTMLInputElement);
    typing.edit(field, edit, clockTime(event.timeStamp));
    if (edit !== "deleted" && edit !== "emptied")
      board.set({ keys: edit === "typed" ? "live" : edit });
  });
  const finish = () => {
    typing.finish();
    onFinish();
  };
  listen("focusout", finish);
  listen("submit", finish);
}

function fieldOf(element: Element): Field | null {
  const type = element instanceof HTMLInputElement ? element.type : "textarea";
  const isText =
    element.matches("input, textarea, [contenteditable]") &&
    /^(text(area)?|password|email|search|tel|url|number)$/.test(type);
  if (!isText || element.closest("[data-stillme-ignore]")) return null;
  return {
    name: element.getAttribute("data-stillme-field") || element.getAttribute("name") || type,
    fixed: type === "password" || element.hasAttribute("data-stillme-fixed"),
  };
}

function editOf(inputType: string | undefined, element: HTMLInputElement): Edit {
  // A browser or a password manager that fills a field sends a plain event.
  if (!inputType || inputType === "insertReplacementText") return "autofilled";
  if (inputType.startsWith("insertFrom") && inputType !== "insertFromComposition") return "pasted";
  if (inputType.startsWith("insert")) return "typed";
  return element.value === "" ? "emptied" : "deleted";
}

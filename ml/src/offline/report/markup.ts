/** HTML that is safe to insert as it is. */
export class Markup {
  constructor(readonly text: string) {}
}

type Insert = string | number | Markup | readonly Insert[];

/** A template that escapes everything put into it, except other markup. */
export function html(parts: TemplateStringsArray, ...inserts: Insert[]): Markup {
  return new Markup(String.raw({ raw: parts }, ...inserts.map(render)));
}

function render(insert: Insert): string {
  if (insert instanceof Markup) return insert.text;
  if (typeof insert === "object") return insert.map(render).join("");
  return String(insert).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

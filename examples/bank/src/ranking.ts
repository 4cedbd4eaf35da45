import type { Api } from "@stillme/sdk/node";
import { call } from "./calls.js";
import { element, onSubmit } from "./dom.js";

const list = element("features");
const pin = element<HTMLInputElement>("pin");

export async function showRanking(weights?: Api.FeatureWeights): Promise<void> {
  const { features } = weights ?? (await call<Api.FeatureWeights>("weights"));
  const rankable = features.filter(({ reserved }) => !reserved).sort((a, b) => b.weight - a.weight);
  list.replaceChildren(...rankable.map(rowOf));
}

function rowOf({ feature, weight }: Api.FeatureWeight): HTMLElement {
  const row = document.createElement("li");
  const up = Object.assign(document.createElement("button"), {
    type: "button",
    textContent: "↑",
    ariaLabel: `Move ${feature.toLowerCase()} up`,
  });
  up.addEventListener("click", () => row.previousElementSibling?.before(row));
  row.dataset.feature = feature;
  row.append(`${feature.toLowerCase()} (${weight.toFixed(2)})`, up);
  return row;
}

for (const digit of "1234567890") {
  const key = Object.assign(document.createElement("button"), {
    type: "button",
    textContent: digit,
  });
  key.addEventListener("click", () => {
    pin.value += digit;
  });
  element("pad").append(key);
}

onSubmit("ranking", async (fields) => {
  const password = fields.get("password");
  if (password) await call("pin", { password, pin: fields.get("pin") });
  const ranking = Array.from(list.children, (row) => (row as HTMLElement).dataset.feature);
  await showRanking(await call("ranking", { ranking, pin: fields.get("pin") }));
  return "Your ranking is in effect.";
});

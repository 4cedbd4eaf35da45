import type { Verification } from "../evaluation/verify.js";
import type { UserAccuracy } from "../evaluation/verify-summary.js";
import { detFigure, scoresFigure } from "./figures.js";
import { html } from "./markup.js";

export interface ReportHeading {
  /** The data set's name. */
  title: string;
  /** The options of the run, in words. */
  settings: string;
  /** The headline figures, as the command prints them. */
  measures: [name: string, value: string][];
}

const STYLE = html`<style>
:root { color-scheme: light dark; --owner: #2f74d0; --impostor: #d9631e; --faint: #8884; }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 1040px; margin: 2rem auto; padding: 0 1rem; }
h1, p { overflow-wrap: anywhere; }
h2 { font-size: 1.1rem; margin: 2rem 0 0.25rem; }
dl, .figures { display: grid; gap: 1rem 2rem; }
dl { grid-template-columns: repeat(auto-fill, minmax(200px, 1fr)); margin: 1.5rem 0 0; }
.figures { grid-template-columns: repeat(auto-fit, minmax(300px, 1fr)); }
dt, p { opacity: 0.75; margin: 0; }
dd { font-size: 1.3rem; font-weight: 600; margin: 0; }
text { font-size: 12px; fill: currentColor; }
polyline { fill: none; stroke-linejoin: round; }
.grid { stroke: var(--faint); }
.diagonal { stroke: #888; stroke-dasharray: 4; }
.user { stroke: #8887; }
.user:hover { stroke: var(--impostor); stroke-width: 2; }
.pooled { stroke: var(--owner); stroke-width: 3; }
.genuine { color: var(--owner); }
.impostor { color: var(--impostor); }
polyline.genuine, polyline.impostor { stroke: currentColor; fill: currentColor; fill-opacity: 0.25; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: 0.25rem 0.5rem; border-bottom: 1px solid var(--faint); text-align: right; }
tr > :first-child { text-align: left; overflow-wrap: anywhere; }
td.bar { width: 40%; }
.bar div { height: 0.7rem; background: var(--owner); }
</style>`;

/** One HTML page that needs no other file and runs no script. */
export function reportPage(verification: Verification, heading: ReportHeading): string {
  return html`<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Stillme on ${heading.title}</title>
${STYLE}
<h1>Stillme on ${heading.title}</h1>
<p>${heading.settings}</p>
<dl>${heading.measures.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>
<div class="figures">
<section>
<h2>DET curves</h2>
<p><b class="genuine">Pooled</b>, and each owner in gray. Lower left is better.</p>
${detFigure(verification)}
</section>
<section>
<h2>Score distributions</h2>
<p><b class="genuine">Owners</b> and <b class="impostor">impostors</b>. Zero is neutral.</p>
${scoresFigure(verification)}
</section>
</div>
<h2>EER per user</h2>
<p>Worst first, each at a threshold of their own.</p>
${usersTable(verification.summary.users)}
</html>
`.text;
}

function usersTable(users: UserAccuracy[]) {
  const worstFirst = users.toSorted((a, b) => (b.eer ?? -1) - (a.eer ?? -1));
  const worst = worstFirst[0].eer || 1;
  const rows = worstFirst.map(
    ({ owner, eer, genuineTrials, impostorTrials }) => html`<tr>
<td>${owner}</td><td>${genuineTrials}</td><td>${impostorTrials}</td>
<td>${eer === null ? "no impostor" : `${(100 * eer).toFixed(1)}%`}</td>
<td class="bar"><div style="width: ${((100 * (eer ?? 0)) / worst).toFixed(1)}%"></div></td>
</tr>`,
  );
  return html`<table>
<tr><th>Owner</th><th>Genuine trials</th><th>Impostor trials</th><th>EER</th><td></td></tr>
${rows}
</table>`;
}

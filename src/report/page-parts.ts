// What the reports of a run and of a sweep share.
import { html, Markup } from './markup.ts';
import { STYLE } from './style.ts';
import type { Table } from './wording.ts';

/** Each is a name and its value. */
export const figureTiles = (figures: string[][]): Markup =>
  html`<dl class="figures">
    ${figures.map(
      ([name, value]) =>
        html`<div>
          <dt>${name}</dt>
          <dd>${value}</dd>
        </div>`,
    )}
  </dl>`;

export const legendKey = (colour: string, text: string): Markup =>
  html`<span class="key" style="--colour: ${colour}">${text}</span>`;

export const table = ([header, ...rows]: Table): Markup =>
  html`<div class="scroll">
    <table>
      <thead>
        <tr>
          ${header.map((name) => html`<th>${name}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          ([name, ...cells]) =>
            html`<tr>
              <th scope="row">${name}</th>
              ${cells.map((cell) => html`<td>${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;

/** A page that needs no other file and no network. It runs no script but the one whose SHA-256 `digest` is given. */
export function pageOf(
  title: string,
  subtitle: string,
  body: Markup,
  scripts?: { markup: Markup; digest: string },
): string {
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'${scripts ? `; script-src 'sha256-${scripts.digest}'` : ''}`;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta http-equiv="Content-Security-Policy" content="${policy}" />
        <link rel="icon" href="data:," />
        <title>${title} · Throngway</title>
        ${new Markup(`<style>${STYLE}</style>`)}
      </head>
      <body>
        <main>
          <header>
            <h1>${title}</h1>
            <p>${subtitle}</p>
          </header>
          ${body}
          <footer>Simulated with Throngway</footer>
        </main>
        ${scripts?.markup}
      </body>
    </html>`.source;
}

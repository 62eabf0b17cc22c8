// The part of the report that shows the plan: its controls and its data.
import { toBase64 } from '../engine/core/numeric/base64.ts';
import { html, jsonMarkup, type Markup } from './markup.ts';
import type { ReportedRun } from './recorder.ts';
import { ACTIVITIES, AGES } from '../render/palette.ts';
import type { Packed } from './viewer/layers.ts';
import type { ViewerData } from './viewer/viewer.ts';
import { tracesCaption } from './wording.ts';

const SPEEDS = [0.5, 1, 2, 5, 10, 30, 100, 300, 1000];

async function pack<T extends { bytes: Uint8Array }>(data: T): Promise<Packed<T>> {
  const zipped = new Blob([data.bytes as BlobPart]).stream().pipeThrough(new CompressionStream('gzip'));
  return { ...data, bytes: toBase64(new Uint8Array(await new Response(zipped).arrayBuffer())) };
}

export const viewerData = async ({ scene, replay, density, starts }: ReportedRun): Promise<Markup> =>
  jsonMarkup({ scene, replay: await pack(replay), density: await pack(density), starts } satisfies ViewerData);

const choice = (name: string, labels: string[]): Markup[] =>
  labels.map(
    (label, i) =>
      html`<label
        ><input type="radio" name="${name}" value="${label.toLowerCase()}" ${i === 0 && 'checked'} />${label}</label
      >`,
  );

/** A legend whose entries switch their group on and off. */
const keys = (name: string, colours: string, labels: string[], occurs: (index: number) => boolean): Markup[] =>
  labels.map(
    (label, i) =>
      html`<label class="key for-${name}" style="--colour: var(--${colours}-${i})" ${!occurs(i) && 'hidden'}
        ><input type="checkbox" name="${name}" checked />${label}</label
      >`,
  );

export function planPanel({ scene, summary, traced, density, replay, population }: ReportedRun): Markup {
  // The replay opens on its busiest moment, and plays in about two minutes or less.
  const busiest = replay.times[replay.present.lastIndexOf(Math.max(...replay.present))];
  const speed = SPEEDS.find((times) => times >= 1 && summary.time / times <= 120) ?? SPEEDS.at(-1);
  const levels = [0, 1, 2, 3, 4].map((quarter) => Number((density.most * (quarter / 4) ** 2).toPrecision(2)));
  const hasAge = (age: number): boolean => age === 1 || scene.traces.some((trace) => trace.age === age);
  return html`<section id="plan" data-layer="traces">
    <div class="row">
      <div class="choice" role="radiogroup" aria-label="What the plan shows">
        ${choice('layer', ['Traces', 'Density', 'Replay'])}
      </div>
      ${
        scene.floors.length > 1 &&
        html`<select id="floor" aria-label="Floor">
          ${scene.floors.map(({ name }, i) => html`<option value="${i}">${name}</option>`)}
        </select>`
      }
      <label class="push"><input type="checkbox" id="names" checked /> Names</label>
      <span class="zoom">
        <button id="zoom-out" aria-label="Zoom out">−</button>
        <button id="zoom-in" aria-label="Zoom in" title="Or double-click, or hold Ctrl and scroll">+</button>
        <button id="zoom-fit">Fit</button>
      </span>
    </div>
    <div class="row legend">
      <p class="for-traces">${tracesCaption(traced, summary.spawned)}</p>
      <p class="for-density">People per m², as a mean over the run</p>
      <div class="choice for-replay" role="radiogroup" aria-label="Colour people by">
        ${choice('colour', ['Age', 'Activity'])}
      </div>
      <p class="for-replay" id="present"></p>
      <span class="push"></span>
      ${keys('age', 'ages', AGES, hasAge)}
      ${keys('activity', 'activities', ACTIVITIES, (i) => population.some(({ people }) => people[i] > 0))}
      <div class="ramp for-density">${levels.map((level) => html`<span>${level}</span>`)}</div>
    </div>
    <div class="stage">
      <canvas id="canvas" role="img" aria-label="The floor plan"></canvas><span id="pointed"></span>
    </div>
    <noscript><p>The plan needs JavaScript; heatmap.png shows it too.</p></noscript>
    <div class="row player">
      <button id="play" aria-label="Play"></button>
      <input id="scrubber" type="range" aria-label="Time" min="0" max="${summary.time}" step="0.1" value="${busiest}" />
      <span id="clock"></span>
      <select id="speed" aria-label="Speed">
        ${SPEEDS.map((times) => html`<option value="${times}" ${times === speed && 'selected'}>${times}×</option>`)}
      </select>
    </div>
  </section>`;
}

// A sweep's report.html: the variants side by side, figure by figure.
import * as Plot from '@observablehq/plot';
import { addTo } from '../engine/core/numeric/maps.ts';
import { chart, CHART_WIDTHS } from '../report/charts.ts';
import { html, type Markup } from '../report/markup.ts';
import { figureTiles, legendKey, pageOf, table } from '../report/page-parts.ts';
import { drawPreview } from '../report/plan-preview.ts';
import { counted, figure, lengthOfTime } from '../report/wording.ts';
import { createSimulation } from '../simulate.ts';
import type { SweepResults, SweepRun, SweepVariant } from './api.ts';
import { BUILD } from './build.ts';
import { columnsOf, figureOf } from './figures.ts';
import { HEADLINES, labelOf, leadingFigure, nameOf, tableOf } from './labels.ts';
import type { Plan } from './sweep.ts';

/** The page shows this many; runs.csv and summary.json have them all. */
const [MOST_VARIANTS, MOST_FIGURES, MOST_DOTS] = [40, 24, 4000];

const ROW = 30;
const [ACCENT, PERCENTILE] = ['var(--accent)', 'var(--ages-1)'];

/** As many of a variant's runs as there are dots for, evenly by rank. */
function dotsOf(runs: readonly SweepRun[], column: string, most: number): number[] {
  const values = runs.flatMap((run) => figureOf(run, column) ?? []).sort((a, b) => a - b);
  if (values.length <= most) return values;
  return Array.from({ length: most }, (_, i) => values[Math.round((i * (values.length - 1)) / (most - 1))]);
}

/** A row for each variant: the mean with its interval, and the runs themselves if they are given. */
function comparisonChart(column: string, variants: readonly SweepVariant[], runs?: Map<number, SweepRun[]>): Markup {
  const width = runs ? CHART_WIDTHS.whole : CHART_WIDTHS.half;
  const labels = variants.map(labelOf);
  const marginLeft = Math.min(0.42 * width, 16 + 6.8 * Math.max(...labels.map(({ length }) => length)));
  const rows = variants.map(({ figures, evacuation }, i) => {
    const { mean, interval } = figures[column] ?? {};
    const percentile = evacuation?.figure === column ? evacuation.percentile95 : null;
    return { y: labels[i], mean, low: interval?.[0], high: interval?.[1], percentile };
  });
  const dots = variants.flatMap(({ variant }, i) =>
    dotsOf(runs?.get(variant) ?? [], column, Math.min(200, Math.floor(MOST_DOTS / variants.length))).map((x) => ({
      x,
      y: labels[i],
    })),
  );
  return chart(`${nameOf(column)}, by variant`, {
    width,
    height: (runs ? 1.4 : 0.8) * ROW * variants.length + 34,
    marginLeft,
    marginTop: 4,
    x: { label: null, grid: true, nice: true, inset: 8, ticks: width / 130, tickSize: 0 },
    y: { type: 'point', domain: labels, padding: 0.6 },
    marks: [
      Plot.axisY({ label: null, tickSize: 0, textOverflow: 'ellipsis', lineWidth: (marginLeft - 8) / 12 }),
      Plot.dot(dots, { x: 'x', y: 'y', dy: -8, r: 3, fill: 'currentColor', fillOpacity: 0.35 }),
      Plot.ruleY(rows, { x1: 'low', x2: 'high', y: 'y', dy: runs ? 5 : 0, stroke: ACCENT, strokeWidth: 3 }),
      Plot.dot(rows, { x: 'mean', y: 'y', dy: runs ? 5 : 0, r: 5, fill: ACCENT }),
      Plot.dot(rows, { x: 'percentile', y: 'y', dy: 5, r: 4.5, symbol: 'triangle', fill: PERCENTILE }),
    ],
  });
}

function leadingSection(column: string, variants: readonly SweepVariant[], runs: readonly SweepRun[]): Markup {
  const byVariant = new Map<number, SweepRun[]>();
  for (const run of runs) addTo(byVariant, run.variant, run);
  const isTimed = variants.some(({ evacuation }) => evacuation);
  return html`<section id="leading">
    <h2>${nameOf(column)}</h2>
    <p class="row">
      ${[legendKey('var(--activities-0)', 'A run'), legendKey(ACCENT, 'Mean, with its 95% confidence interval')]}
      ${isTimed && legendKey(PERCENTILE, '95th percentile')}
    </p>
    ${comparisonChart(column, variants, byVariant)} ${table(tableOf(column, variants))}
    <p class="note">
      Differences are from the first variant, seed by seed, and * marks one whose interval leaves out zero.
      ${isTimed && 'A run that ended with people inside counts as longest in the percentile, and leaves its variant with no mean. The percentile needs 72 runs for an upper end to its interval.'}
    </p>
  </section>`;
}

/** The figures that differ between runs and do not repeat another, those of the whole run first. */
function tellingFigures(variants: readonly SweepVariant[], runs: readonly SweepRun[]): string[] {
  const seen = new Set<string>();
  const tells = (column: string): boolean => {
    const ranges = variants.flatMap(({ figures: { [column]: own } }) => (own ? [own.min, own.mean, own.max] : []));
    return new Set(ranges).size > 1 && seen.size < seen.add(ranges.join()).size;
  };
  const parts = columnsOf(runs).filter((column) => /^(exits|services|lines|areas)\./.test(column));
  const isChief = (column: string): boolean => /^exits|\.(meanWait|uses|flow|density)$/.test(column);
  return [...HEADLINES, ...parts.filter(isChief), ...parts.filter((column) => !isChief(column))].filter(tells);
}

function failuresSection(variants: readonly SweepVariant[]): Markup | false {
  const failing = variants.filter(({ failed }) => failed > 0).slice(0, MOST_VARIANTS);
  return (
    failing.length > 0 &&
    html`<section id="failures">
      <h2>Failures</h2>
      ${failing.map((variant) => html`<p><b>${labelOf(variant)}</b>, ${counted(variant.failed, 'run')}: ${variant.error}</p>`)}
    </section>`
  );
}

/** Whoever is handed the page needs to see what the names in it stand for. */
export async function planSection({ scenario }: Plan['first'], caption: string): Promise<Markup> {
  const simulation = await createSimulation(scenario);
  const picture = await drawPreview('The plan', caption, simulation.layout());
  simulation.dispose();
  return html`<section id="plan">
    <img src="data:image/png;base64,${picture.toString('base64')}" alt="The floor plan" style="width: 100%" />
  </section>`;
}

/** How many come, and when the alarm sounds, over all the runs. */
function describeSetting(variants: readonly SweepVariant[]): string[] {
  const rangeOf = (column: string, text: (value: number) => string): string => {
    const ends = variants.flatMap(({ figures: { [column]: own } }) => (own ? [own.min, own.max] : []));
    return ends.length > 0
      ? [...new Set([Math.min(...ends), Math.max(...ends)].map((end) => text(end)))].join(' to ')
      : '';
  };
  const [people, alarm] = [rangeOf('spawned', figure), rangeOf('alarmAt', lengthOfTime)];
  return [people && `${people} people`, alarm && `alarm at ${alarm}`].filter(Boolean);
}

export async function sweepPage(
  { title, seeds, runs, variants }: SweepResults,
  { first, scenarioName }: Plan,
): Promise<string> {
  const shown = variants.filter((variant) => variant.runs > 0).slice(0, MOST_VARIANTS);
  const leading = leadingFigure(shown);
  const others = tellingFigures(shown, runs).filter((column) => column !== leading);
  const failed = runs.filter(({ error }) => error !== undefined).length;
  const toDo = variants.length * seeds.length - runs.length;
  const paths = Object.keys(variants[0].values);
  const isCut = variants.filter((variant) => variant.runs > 0).length > shown.length || others.length > MOST_FIGURES;
  const counts = { Variants: variants.length, Seeds: seeds.length, 'Runs finished': runs.length - failed };
  const tiles = Object.entries({ ...counts, ...(failed && { Failed: failed }), ...(toDo && { 'Still to do': toDo }) });
  const sections = others.slice(0, MOST_FIGURES).map(
    (column) =>
      html`<section>
        <h2>${nameOf(column)}</h2>
        ${comparisonChart(column, shown)}
        <details>
          <summary>Figures</summary>
          ${table(tableOf(column, shown))}
        </details>
      </section>`,
  );
  return pageOf(
    title,
    [
      `${scenarioName}, varying ${paths.join(', ') || 'the seed alone'}`,
      ...describeSetting(shown),
      `Throngway ${BUILD}`,
    ].join(' · '),
    html`${figureTiles(tiles.map(([name, count]) => [name, figure(count)]))} ${failuresSection(variants)}
      ${shown.length > 0 && leadingSection(leading, shown, runs)}
      ${await planSection(first, `As variant ${first.variant} starts`)}
      <div class="pair even">${sections}</div>
      ${isCut && html`<p>This page shows up to ${MOST_VARIANTS} variants and ${MOST_FIGURES + 1} figures. runs.csv and summary.json have them all.</p>`}`,
  );
}

// The report's charts, as SVG. Their colours are the page's variables, so they follow its theme.
import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom/worker';
import type { AreaMeasurement, LineMeasurement } from '../engine/measure/results.ts';
import { Markup } from './markup.ts';
import type { ReportedRun } from './recorder.ts';
import { WAIT_CLASSES } from './run-summary.ts';
import { figure, timeOfDay } from './wording.ts';

export interface TimeSpan {
  end: number;
  starts?: number;
}

const { document } = parseHTML('<!doctype html><html></html>');
const ACCENT = 'var(--accent)';
const TICK_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14_400, 21_600, 43_200, 86_400];

export const CHART_WIDTHS = { whole: 1100, half: 530, third: 340 };

export function chart(ariaLabel: string, options: Plot.PlotOptions): Markup {
  const margins = { marginLeft: 46, marginRight: 22, marginTop: 24, marginBottom: 26 };
  const style = { fontSize: '12px', fontFamily: 'inherit' };
  return new Markup(Plot.plot({ document, ariaLabel, height: 220, style, ...margins, ...options }).outerHTML);
}

export function timeAxis({ end, starts }: TimeSpan, width: number): Plot.ScaleOptions {
  const most = width / 85;
  const step = TICK_SECONDS.find((seconds) => end / seconds <= most) ?? 86_400 * Math.ceil(end / most / 86_400);
  const first = (step - ((starts ?? 0) % step)) % step;
  const ticks = Array.from({ length: Math.floor((end - first) / step) + 1 }, (_, i) => first + i * step);
  const tickFormat = (time: number): string =>
    step >= 86_400 ? `day ${Math.round(time / 86_400)}` : timeOfDay(time, starts, step < 60);
  return { domain: [0, end], ticks, tickFormat, label: null, tickSize: 4 };
}

/** An axis from zero that is never empty. */
export function amountAxis(label: string, values: readonly (number | null)[], least: number): Plot.ScaleOptions {
  const most = values.reduce<number>((high, value) => Math.max(high, value ?? 0), least);
  const tickFormat = most >= 5000 ? '~s' : undefined;
  return { label, tickFormat, labelArrow: false, domain: [0, most], nice: 4, ticks: 4, grid: true, tickSize: 0 };
}

/** From the bottom up. */
export const STACKING = [3, 2, 4, 1, 0];

export function populationChart(population: ReportedRun['population'], span: TimeSpan, width: number): Markup {
  const ends =
    population.length === 0
      ? []
      : [{ ...population[0], time: 0 }, ...population, { ...population.at(-1)!, time: span.end }];
  const rows = STACKING.flatMap((activity) =>
    ends.map(({ time, people }) => ({ time, activity, people: people[activity] })),
  );
  const totals = population.map(({ people }) => people.reduce((sum, count) => sum + count, 0));
  const fill = (row: (typeof rows)[number]): string => `var(--activities-${row.activity})`;
  return chart('People present over time, by activity', {
    width,
    x: timeAxis(span, width),
    y: amountAxis('people', totals, 4),
    color: { type: 'identity' },
    marks: [Plot.areaY(rows, { x: 'time', y: 'people', z: 'activity', fill, fillOpacity: 0.9 }), Plot.ruleY([0])],
  });
}

function waitClassName(index: number, gap: string): string {
  const [least, most] = [WAIT_CLASSES[index - 1] ?? 0, WAIT_CLASSES[index]];
  const [size, unit] = least < 60 ? [1, 's'] : [60, 'min'];
  return `${most === Infinity ? `${least / size}+` : `${least / size}–${most / size}`}${gap}${unit}`;
}

export function waitChart(waits: readonly number[]): Markup {
  const shown = Math.max(5, waits.findLastIndex((count) => count > 0) + 1);
  const rows = waits.slice(0, shown).map((uses, i) => ({ wait: waitClassName(i, shown > 7 ? '\n' : ' '), uses }));
  return chart('Uses of services by length of wait', {
    width: CHART_WIDTHS.half,
    marginRight: 4,
    marginBottom: shown > 7 ? 36 : 26,
    x: { domain: rows.map(({ wait }) => wait), label: null, tickSize: 0, padding: 0.25 },
    y: amountAxis('uses', waits.map((count) => 1.08 * count), 4), // prettier-ignore
    marks: [
      Plot.barY(rows, { x: 'wait', y: 'uses', fill: 'var(--activities-2)' }),
      Plot.text(rows, { x: 'wait', y: 'uses', text: ({ uses }) => (uses > 0 ? figure(uses) : ''), dy: -8 }),
      Plot.ruleY([0]),
    ],
  });
}

function seriesChart(
  label: string,
  times: number[],
  values: (number | null)[],
  least: number,
  span: TimeSpan,
  width = CHART_WIDTHS.third,
): Markup {
  const channels = { x: times, y: values.map((value) => value ?? NaN) };
  return chart(`${label} over time`, {
    width,
    height: 170,
    x: timeAxis(span, width),
    y: amountAxis(label, values, least),
    marks: [
      Plot.areaY(times, { ...channels, fill: ACCENT, fillOpacity: 0.12 }),
      Plot.line(times, { ...channels, stroke: ACCENT, strokeWidth: 1.8 }),
      Plot.ruleY([0]),
    ],
  });
}

export const lineChart = (
  { history: { time, count }, first }: LineMeasurement,
  span: TimeSpan,
  width: number,
): Markup =>
  seriesChart('crossings so far', [first ?? 0, ...time, span.end], [0, ...count, count.at(-1) ?? 0], 4, span, width);

export const areaCharts = ({ history }: AreaMeasurement, span: TimeSpan): Markup[] => [
  seriesChart('people per m²', history.time, history.density, 0.1, span),
  seriesChart('speed, m/s', history.time, history.speed, 1.5, span),
  seriesChart('people waiting', history.time, history.queue, 4, span),
];

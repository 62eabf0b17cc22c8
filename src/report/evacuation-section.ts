// The report's part on an evacuation.
import * as Plot from '@observablehq/plot';
import { amountAxis, chart, CHART_WIDTHS, timeAxis } from './charts.ts';
import type { Evacuation } from './evacuation.ts';
import { html, type Markup } from './markup.ts';
import { legendKey, table } from './page-parts.ts';
import { figure, lengthOfTime, shortened, type Table } from './wording.ts';

const MOST_TYPES = 30;
const LONGEST_NAME = 16;
const width = CHART_WIDTHS.half;

const STAGES = [
  { stage: 'started', name: 'Started', colour: 'var(--activities-2)', dy: -6 },
  { stage: 'left', name: 'Left', colour: 'var(--activities-3)', dy: 6 },
] as const;

function remainingChart({ remaining }: Evacuation, end: number): Markup {
  const channels = { x: remaining.map(([time]) => time), y: remaining.map(([, people]) => people) };
  const stepped = { ...channels, curve: 'step-after' } as const;
  return chart('People remaining after the alarm', {
    width,
    x: timeAxis({ end }, width),
    y: amountAxis('people', channels.y, 4),
    marks: [
      Plot.areaY(remaining, { ...stepped, fill: 'var(--accent)', fillOpacity: 0.12 }),
      Plot.line(remaining, { ...stepped, stroke: 'var(--accent)', strokeWidth: 1.8 }),
      Plot.ruleY([0]),
    ],
  });
}

function typesChart(types: Evacuation['types'], end: number): Markup {
  const names = types.map(({ name }) => shortened(name, LONGEST_NAME));
  const marks = STAGES.flatMap(({ stage, colour, dy }) => {
    const rows = types.flatMap((type, row) => (type[stage] ? [[...type[stage], row]] : []));
    const [first, lower, median, upper, last, y] = [0, 1, 2, 3, 4, 5].map((i) => rows.map((row) => row[i]));
    return [
      Plot.ruleY(rows, { y, dy, x1: first, x2: last, stroke: colour }),
      Plot.ruleY(rows, { y, dy, x1: lower, x2: upper, stroke: colour, strokeWidth: 9 }),
      Plot.dot(rows, { y, dy, x: median, r: 3, fill: 'var(--card)', stroke: colour }),
    ];
  });
  return chart('When each type started and left', {
    width,
    height: Math.max(50 + 32 * types.length, 220),
    marginLeft: 14 + 7 * Math.max(...names.map(({ length }) => length)),
    x: { ...timeAxis({ end }, width), grid: true },
    y: { type: 'point', domain: [...names.keys()], tickFormat: (row: number) => names[row], label: null, tickSize: 0 },
    marks,
  });
}

const evacuationTable = ({ types }: Evacuation): Table => [
  ['Type', 'Fled', 'First started', 'Half started', 'Half left', 'Last left'],
  ...types
    .slice(0, MOST_TYPES)
    .map(({ name, people, started, left }) => [
      name,
      figure(people),
      ...[started[0], started[2], left?.[2] ?? null, left?.[4] ?? null].map(lengthOfTime),
    ]),
];

export function evacuationSection(evacuation: Evacuation): Markup {
  const types = evacuation.types.slice(0, MOST_TYPES);
  const end = Math.max(evacuation.remaining.at(-1)![0], 1);
  return html`<section id="evacuation">
    <h2>Evacuation</h2>
    <p>Times run from the alarm. A bar holds the middle half of a type, and its dot is the median.</p>
    <div class="pair">
      <div>
        <p class="row">${legendKey('var(--accent)', 'Remaining')}</p>
        ${remainingChart(evacuation, end)}
      </div>
      <div>
        <p class="row">${STAGES.map(({ name, colour }) => legendKey(colour, name))}</p>
        ${types.length > 0 ? typesChart(types, end) : html`<p>Nobody fled.</p>`}
      </div>
    </div>
    ${types.length > 0 && table(evacuationTable(evacuation))}
  </section>`;
}

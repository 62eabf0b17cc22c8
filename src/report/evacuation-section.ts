// The report's part on an evacuation.
import * as Plot from '@observablehq/plot';
import { amountAxis, chart, CHART_WIDTHS, timeAxis } from './charts.ts';
import type { Evacuation } from './evacuation.ts';
import { html, type Markup } from './markup.ts';
import { legendKey, table } from './page-parts.ts';
import type { ReportedRun } from './recorder.ts';
import { insideHeadline, insideTable } from './still-inside.ts';
import { figure, lengthOfTime, momentOf, shortened, type Table } from './wording.ts';

const MOST_TYPES = 30;
const MOST_GROUPS = 12;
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
    const rows = types.flatMap((type, row) =>
      type[stage][0] !== null ? [[...type[stage].map((time) => time ?? end), row]] : [],
    );
    const [first, lower, median, upper, last, y] = [0, 1, 2, 3, 4, 5].map((i) => rows.map((row) => row[i]));
    return [
      Plot.ruleY(rows, { y, dy, x1: first, x2: last, stroke: colour }),
      Plot.ruleY(rows, { y, dy, x1: lower, x2: upper, stroke: colour, strokeWidth: 9 }),
      Plot.dot(rows, {
        y,
        dy,
        x: median.map((time) => (time < end ? time : null)),
        r: 3,
        fill: 'var(--card)',
        stroke: colour,
      }),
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
  ['Type', 'Fled', 'Not out', 'First started', 'Half started', 'Half left', 'Last left'],
  ...types
    .slice(0, MOST_TYPES)
    .map(({ name, fled, notOut, started, left }) => [
      name,
      figure(fled),
      figure(notOut),
      ...[started[0], started[2], left[2], left[4]].map(lengthOfTime),
    ]),
];

/** It leads the page when an alarm has not got everyone out. */
export function notOutSection({ summary, starts }: ReportedRun): Markup | undefined {
  const { stillInside, alarmAt, time, stopped, allClear, evacuationTime } = summary;
  if (alarmAt === undefined) return undefined;
  const alarm = `The alarm began at ${momentOf(alarmAt, starts)}`;
  if (allClear && evacuationTime === null)
    return html`<section id="inside">
      <h2>The all-clear came before everyone was out</h2>
      <p>${alarm}. This run gives no evacuation time.</p>
    </section>`;
  return (
    stillInside &&
    html`<section id="inside">
      <h2>${insideHeadline(stillInside)}</h2>
      <p>
        ${alarm}, and the run ${stopped ? 'was stopped' : 'ended'} ${lengthOfTime(time - alarmAt)}
        later.${evacuationTime ? ` Those who were alerted were out in ${lengthOfTime(evacuationTime)}.` : ''}
      </p>
      ${table(insideTable(stillInside, MOST_GROUPS))}
    </section>`
  );
}

export function evacuationSection(evacuation: Evacuation, alarmAt: string): Markup {
  const types = evacuation.types.slice(0, MOST_TYPES);
  const end = Math.max(evacuation.remaining.at(-1)![0], 1);
  return html`<section id="evacuation">
    <h2>Evacuation</h2>
    <p>Times run from the alarm at ${alarmAt}. A bar holds the middle half of a type, and its dot is the median.</p>
    <div class="pair">
      <div>
        <p class="row">${legendKey('var(--accent)', 'Remaining')}</p>
        ${remainingChart(evacuation, end)}
      </div>
      <div>
        <p class="row">${STAGES.map(({ name, colour }) => legendKey(colour, name))}</p>
        ${types.length > 0 ? typesChart(types, end) : html`<p>Nobody was alerted.</p>`}
      </div>
    </div>
    ${types.length > 0 && table(evacuationTable(evacuation))}
  </section>`;
}

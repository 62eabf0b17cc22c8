// The report's part on a day.
import * as Plot from '@observablehq/plot';
import { DAY } from '../engine/core/input/quantity.ts';
import { chart, CHART_WIDTHS, timeAxis, type TimeSpan } from './charts.ts';
import type { Day } from './day.ts';
import { html, type Markup } from './markup.ts';
import { legendKey, table } from './page-parts.ts';
import { OUT } from './spells.ts';
import { figure, lengthOfTime, shortened, timeOfDay } from './wording.ts';

const MOST_ROOMS = 14;
const LONGEST_NAME = 20;
const ROW = 24;
const width = CHART_WIDTHS.whole;
const marginLeft = 140;

/** For the things that people spend most time on. */
const COLOURS = ['ages-2', 'activities-3', 'activities-2', 'activities-4', 'ages-1', 'spawn', 'area', 'ages-0'];
const REST = 'var(--activities-0)';

function roomsChart(rooms: Day['rooms'], { starts = 0 }: TimeSpan): Markup {
  const sum = (name: string, some: Day['rooms']): Day['rooms'][number] => ({
    name,
    hours: rooms[0].hours.map(({ hour }, i) => ({
      hour,
      people: some.reduce((all, { hours }) => all + hours[i].people, 0),
    })),
  });
  const others = rooms.length > MOST_ROOMS ? [sum('other rooms', rooms.slice(MOST_ROOMS))] : [];
  const rows = [sum('in all', rooms), ...rooms.slice(0, MOST_ROOMS), ...others];
  const peakOf = (some: Day['rooms']): number =>
    Math.max(...some.flatMap(({ hours }) => hours.map(({ people }) => people)));
  const [whole, part] = [peakOf(rows.slice(0, 1)), peakOf(rows.slice(1))];
  const cells = rows.flatMap(({ hours }, row) =>
    hours.map(({ hour, people }) => ({
      row,
      hour,
      people,
      shade: 0.04 + 0.5 * Math.sqrt(people / (row === 0 ? whole : part)),
    })),
  );
  const first = Math.floor(starts / 3600);
  const text = ({ people }: (typeof cells)[number]): string =>
    people < 0.05 ? '' : figure(people, people < 9.95 ? 1 : 0);
  return chart('People present by room and hour', {
    ...{ width, marginLeft, marginTop: 24, marginBottom: 4, height: 28 + ROW * rows.length },
    x: {
      domain: rooms[0].hours.map(({ hour }) => hour).sort((a, b) => ((a + 24 - first) % 24) - ((b + 24 - first) % 24)),
      ...{ axis: 'top', label: null, tickSize: 0, padding: 0.04 },
      tickFormat: (hour: number) => String(hour).padStart(2, '0'),
    },
    y: {
      domain: [...rows.keys()],
      tickFormat: (row: number) => shortened(rows[row].name, LONGEST_NAME),
      label: null,
      tickSize: 0,
      padding: 0.06,
    },
    opacity: { type: 'identity' },
    marks: [
      Plot.cell(cells, { x: 'hour', y: 'row', fill: 'var(--accent)', fillOpacity: 'shade', rx: 3 }),
      Plot.text(cells, { x: 'hour', y: 'row', text, fill: 'var(--ink)' }),
    ],
  });
}

const nameOf = ({ id, crowd }: Day['people'][number]): string => `${shortened(crowd, LONGEST_NAME - 6)} ${id}`;

function timelines(people: Day['people'], { end, starts }: TimeSpan): Markup {
  const spells = people.flatMap((person, row) => person.spells.map((spell) => ({ ...spell, row })));
  const totals = new Map<string, number>();
  for (const { what, from, to } of spells) if (what !== OUT) totals.set(what, (totals.get(what) ?? 0) + to - from);
  const longest = [...totals].sort(([, a], [, b]) => b - a).slice(0, COLOURS.length);
  const colours = new Map([
    ...longest.map(([what], i) => [what, `var(--${COLOURS[i]})`] as const),
    [OUT, 'var(--rule)'],
  ]);
  const title = ({ what, where, from }: (typeof spells)[number]): string =>
    `${timeOfDay(from, starts, false)} ${what}${where && `, ${where}`}`;
  const fill = ({ what }: (typeof spells)[number]): string => colours.get(what) ?? REST;
  return html`<p class="row">
      ${[...colours, ['other things', REST]].map(([what, colour]) => legendKey(colour, what))}
    </p>
    ${chart('What some people did, over time', {
      ...{ width, marginLeft, marginTop: 4, height: 30 + ROW * people.length },
      x: timeAxis({ end: Math.min(end, DAY), starts }, width),
      y: {
        domain: [...people.keys()],
        tickFormat: (row: number) => nameOf(people[row]),
        label: null,
        tickSize: 0,
        padding: 0.25,
      },
      color: { type: 'identity' },
      marks: [Plot.barX(spells, { x1: 'from', x2: 'to', y: 'row', fill, title })],
    })}`;
}

function diary(person: Day['people'][number], { starts }: TimeSpan): Markup {
  const rows = person.spells.map(({ from, to, what, where }) => [
    timeOfDay(from, starts, false),
    what,
    where,
    lengthOfTime(Math.round(to - from)),
  ]);
  return html`<details>
    <summary>${nameOf(person)}</summary>
    ${table([['From', 'What', 'Where', 'For'], ...rows])}
  </details>`;
}

export const daySection = ({ rooms, people }: Day, span: TimeSpan): Markup =>
  html`<section id="day">
    <h2>The day</h2>
    <p>How many people were present in each hour, on average, and where</p>
    <div class="scroll">${roomsChart(rooms, span)}</div>
    <h3>One person's day</h3>
    <div class="scroll">${timelines(people, span)}</div>
    <div class="diaries">${people.map((person) => diary(person, span))}</div>
  </section>`;

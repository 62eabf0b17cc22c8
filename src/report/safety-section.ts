// The report's part for a safety engineer: when each place was clear, the doses, and the maps.
import type { Region } from '../engine/core/geometry/region.ts';
import { addTo } from '../engine/core/numeric/maps.ts';
import { densitiesOn, LEVELS, type Scale } from '../engine/measure/level-of-service.ts';
import { regionOfRings } from '../render/plan.ts';
import type { CellGrid } from './cell-grid.ts';
import { LEVEL_COLOURS } from './crowding.ts';
import { html, type Markup } from './markup.ts';
import { figureTiles, legendKey, table } from './page-parts.ts';
import type { RunSummary } from './run-summary.ts';
import { SPAN, type SafetyMaps } from './safety.ts';
import { centimetres } from './scene.ts';
import { clearanceTable, figure, lengthOfTime, momentOf } from './wording.ts';

/** The seconds of margin below which each colour is used. */
const MARGINS: [below: number, colour: string, name: string][] = [
  [-60, '#7a0f2b', 'Over a minute late'],
  [0, '#d7302a', 'Late'],
  [60, '#f4c04a', 'Under a minute to spare'],
  [Infinity, '#8fcf8a', 'A minute or more to spare'],
  [NaN, '#cfe3f5', 'Stayed tenable'],
];

const MOST_FLOORS = 40;
const MOST_ROWS = 200;

function floorFigure(grid: CellGrid, floor: number, colours: Map<number, string>): Markup | undefined {
  const { layout, extent, side, columns, rows } = grid;
  const pathOf = (region: Region): string =>
    region
      .map(
        (ring) => `M${ring.map(({ x, y }) => `${centimetres(x - extent.x)} ${centimetres(y - extent.y)}`).join('L')}Z`,
      )
      .join('');
  const squares = new Map<string, string[]>();
  for (const [place, colour] of colours) {
    const line = Math.floor(place / columns);
    if (place < grid.squares && Math.floor(line / rows) === floor)
      addTo(squares, colour, `M${(place % columns) * side} ${(line % rows) * side}h${side}v${side}h-${side}z`);
  }
  // A flight is shown on the floor that it leads down from, and on the lowest floor as well.
  const own = grid.flights.filter(({ floors }) => floors.includes(floor)).sort((a, b) => b.low - a.low);
  if (squares.size === 0) return undefined;
  const { name, walkable } = layout.floors[floor];
  const things = layout.objects.filter((object) => object.floor === floor && (object.solid || object.exit));
  const shapesOf = (isExit: boolean): string =>
    pathOf(things.flatMap(({ shape, exit }) => (exit === isExit ? regionOfRings(shape) : [])));
  const outline = pathOf(regionOfRings(walkable));
  return html`<figure>
    ${layout.floors.length > 1 && html`<figcaption>${name}</figcaption>`}
    <svg viewBox="-0.5 -0.5 ${extent.width + 1} ${extent.height + 1}" role="img" aria-label="${name}">
      <g transform="matrix(1 0 0 -1 0 ${extent.height})">
        <g style="clip-path: path(evenodd, '${outline}') view-box">
          ${Array.from(squares, ([colour, paths]) => html`<path d="${paths.join('')}" fill="${colour}" shape-rendering="crispEdges" />`)}
        </g>
        <path d="${shapesOf(false)}" fill="var(--solid)" />
        <path d="${shapesOf(true)}" fill="none" class="line" stroke-dasharray="3 2" />
        ${own.map(({ place, region }) => html`<path d="${pathOf(region)}" fill="${colours.get(place) ?? 'var(--card)'}" class="line" />`)}
        <path d="${outline}" fill="none" class="line" />
      </g>
    </svg>
  </figure>`;
}

function mapOf(grid: CellGrid, colours: Map<number, string>): Markup {
  const figures = grid.layout.floors.flatMap((_, floor) => floorFigure(grid, floor, colours) ?? []);
  if (figures.length === 0) return html`<p>Nobody was present.</p>`;
  return html`<div class="maps">${figures.slice(0, MOST_FLOORS)}</div>`;
}

function scaleKeys(scale: Scale): Markup {
  const limits = densitiesOn(scale).map((density) => `to ${figure(density, 2)}`);
  const keys = LEVELS.map((level, i) => legendKey(LEVEL_COLOURS[i], `${level} ${limits[i] ?? 'more'}`));
  return html`<p class="row">People per m², ${scale} scale: ${keys}</p>`;
}

export function mapSections({ grid, crowding, margins }: SafetyMaps, starts: number | undefined): Markup {
  const levels = crowding.map(({ name, window, levels: own }) => {
    const ends = window && [
      window.from === null ? 'the start' : momentOf(window.from, starts),
      window.until === null ? 'the end' : momentOf(window.until, starts),
    ];
    return html`<section class="map">
      <h2>Level of service${name === undefined ? '' : `: ${name}`}</h2>
      <p>
        ${ends ? `The mean from ${ends[0]} to ${ends[1]}` : `The most crowded ${SPAN} s of each place`}, after Fruin
      </p>
      ${scaleKeys(window?.scale ?? 'walkway')} ${grid.flights.length > 0 && scaleKeys('stairs')}
      ${mapOf(grid, new Map(Array.from(own, ([place, level]) => [place, LEVEL_COLOURS[level]])))}
    </section>`;
  });
  const colourOf = (margin: number): string => (MARGINS.find(([below]) => margin < below) ?? MARGINS.at(-1)!)[1];
  return html`${levels}
  ${
    margins &&
    html`<section class="map" id="tenability">
      <h2>ASET against RSET</h2>
      <p>
        When each place became untenable, less when the last person was there. Untenable is a visibility under 10 m, or
        a dose of 0.3 for someone who had stayed.
      </p>
      <p class="row">${MARGINS.map(([, colour, name]) => legendKey(colour, name))}</p>
      ${mapOf(grid, new Map(Array.from(margins, ([place, margin]) => [place, colourOf(margin)])))}
    </section>`
  }`;
}

export function clearanceSection(summary: RunSummary): Markup | undefined {
  const { doses, tenability } = summary;
  const rows = clearanceTable(summary);
  if (rows.length < 2 && !doses) return undefined;
  const tiles = doses && [
    ['Highest dose', figure(doses.highest, 3)],
    ['Dose of 0.3 or more', figure(doses.overLimit)],
    ['Incapacitated', figure(doses.incapacitated)],
    ...(tenability && tenability.overrun !== null
      ? [
          [
            tenability.overrun > 0 ? 'Longest in untenable air' : 'Least time to spare',
            lengthOfTime(Math.abs(tenability.overrun)),
          ],
        ]
      : []),
  ];
  return html`${tiles && figureTiles(tiles)}
  ${
    rows.length > 1 &&
    html`<section id="clearance">
      <h2>Clearance</h2>
      <p>When the last person had gone from each place, from the start of the run</p>
      ${table(rows.slice(0, MOST_ROWS))}
    </section>`
  }`;
}

// report.html: one page that needs no other file and no network.
import type { Measurements } from '../engine/measure/results.ts';
import { toBase64 } from '../engine/core/numeric/base64.ts';
import { areaCharts, CHART_WIDTHS, lineChart, populationChart, STACKING, waitChart, type TimeSpan } from './charts.ts';
import { daySection } from './day-section.ts';
import { evacuationSection, notOutSection } from './evacuation-section.ts';
import { html, Markup } from './markup.ts';
import { figureTiles, legendKey, pageOf, table } from './page-parts.ts';
import { planPanel, viewerData } from './plan-panel.ts';
import type { ReportedRun } from './recorder.ts';
import { exitTotals, serviceTotals, type RunSummary, type ServiceTotal } from './run-summary.ts';
import { ACTIVITIES } from '../render/palette.ts';
import { clearanceSection, mapSections } from './safety-section.ts';
import { vehiclesSection } from './vehicles-section.ts';
import { VIEWER } from './viewer.generated.ts';
import { areaTable, counted, figure, lengthOfTime, lineTable, momentOf, timeOfDay } from './wording.ts';

/** The page shows this many; summary.json has them all. */
const MOST_SERVICES = 40;
const MOST_PROVIDERS = 6;
const MOST_CHARTED = 12;

function headlines({ summary, starts }: ReportedRun): Markup {
  const { spawned, left, peak, meanStay, timeToEmpty, present, meanWait, alarmAt, evacuationTime, stillInside } =
    summary;
  const emptying =
    timeToEmpty === null ? ['Still present', figure(present)] : ['Empty after', lengthOfTime(timeToEmpty)];
  const evacuated = evacuationTime ? ['Evacuated in', lengthOfTime(evacuationTime)] : emptying;
  const figures = [
    ...(alarmAt === undefined ? [] : [['Alarm at', momentOf(alarmAt, starts)]]),
    ['People entered', figure(spawned)],
    ['Most at once', figure(peak)],
    ['Left', figure(left)],
    stillInside ? ['Still inside', figure(stillInside.people)] : evacuated,
    ...(left > 0 ? [['Mean stay', lengthOfTime(meanStay)]] : []),
    ...(meanWait === null ? [] : [['Mean wait', lengthOfTime(meanWait)]]),
  ];
  return figureTiles(figures);
}

function populationAndWaits({ population, waits }: ReportedRun, span: TimeSpan): Markup {
  const served = waits.some((count) => count > 0);
  const occurring = STACKING.filter((activity) => population.some(({ people }) => people[activity] > 0));
  return html`<div class="pair">
    <section>
      <h2>Population</h2>
      <p class="row">${occurring.map((i) => legendKey(`var(--activities-${i})`, ACTIVITIES[i]))}</p>
      ${populationChart(population, span, served ? CHART_WIDTHS.half : CHART_WIDTHS.whole)}
    </section>
    ${
      served &&
      html`<section>
        <h2>Waits</h2>
        <p>How long people waited before being served</p>
        ${waitChart(waits)}
      </section>`
    }
  </div>`;
}

const bar = (share: number): Markup =>
  html`<td class="bar"><div style="width: ${(100 * share).toFixed(1)}%"></div></td>`;

function serviceRows({ service, providers, ...total }: ServiceTotal, most: number): Markup {
  const cells = ({ uses, meanWait, longestWait, longestQueue }: typeof total): Markup =>
    html`${bar(uses / most)}
    ${[figure(uses), lengthOfTime(meanWait), lengthOfTime(longestWait), figure(longestQueue)].map((text) => html`<td>${text}</td>`)}`;
  const listed = providers.length > 1 && providers.length <= MOST_PROVIDERS && total.uses > 0 ? providers : [];
  const where = providers.length === 1 ? providers[0].object : `${figure(providers.length)} places`;
  return html`<tr>
      <th scope="row">${service}<small>${where}</small></th>
      ${cells(total)}
    </tr>
    ${listed.map(
      (provider) =>
        html`<tr class="part">
          <th scope="row">${provider.object}</th>
          ${cells(provider)}
        </tr>`,
    )}`;
}

function servicesSection(summary: RunSummary): Markup | undefined {
  const totals = serviceTotals(summary.services);
  if (totals.length === 0) return undefined;
  const more = totals.length > MOST_SERVICES ? `: the ${MOST_SERVICES} most used of ${figure(totals.length)}` : '';
  return html`<section id="services">
    <h2>Services</h2>
    <p>What people used, and where${more}</p>
    <div class="scroll">
      <table>
        <thead>
          <tr>
            ${['Service', '', 'Uses', 'Mean wait', 'Longest wait', 'Longest queue'].map((name) => html`<th>${name}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${totals.slice(0, MOST_SERVICES).map((total) => serviceRows(total, totals[0].uses || 1))}
        </tbody>
      </table>
    </div>
  </section>`;
}

function exitsSection(summary: RunSummary): Markup | undefined {
  if (!summary.left && !summary.events.leave) return undefined;
  const exits = exitTotals(summary).filter(([, people], i) => people > 0 || i < MOST_SERVICES);
  const all = exits.reduce((sum, [, people]) => sum + people, 0);
  const most = exits.reduce((largest, [, people]) => Math.max(largest, people), 0);
  const rows = exits.map(
    ([object, uses]) =>
      html`<tr>
        <th scope="row">${object}</th>
        ${bar(uses / most)}
        <td>${figure(uses)}</td>
        <td>${figure((100 * uses) / all)}%</td>
      </tr>`,
  );
  return html`<section id="exits">
    <h2>Exits</h2>
    <p>Where people left</p>
    <table>
      <thead>
        <tr>
          ${['Exit', '', 'People', 'Share'].map((name) => html`<th>${name}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${rows}
      </tbody>
    </table>
  </section>`;
}

function measureSections({ lines, areas }: Measurements, span: TimeSpan): Markup {
  const someLines = Object.entries(lines).slice(0, MOST_CHARTED);
  const lineWidth = [CHART_WIDTHS.whole, CHART_WIDTHS.half][someLines.length - 1] ?? CHART_WIDTHS.third;
  const someAreas = Object.entries(areas).slice(0, MOST_CHARTED);
  return html`${
    someLines.length > 0 &&
    html`<section id="lines">
      <h2>Counting lines</h2>
      <p>Left and right are as seen from a line's first point. Steady flow leaves out the first and the last tenth.</p>
      ${table(lineTable(lines))}
      <div class="trio">
        ${someLines.map(
          ([name, line]) =>
            html`<div>
              <h3>${name}</h3>
              ${lineChart(line, span, lineWidth)}
            </div>`,
        )}
      </div>
    </section>`
  }
  ${
    someAreas.length > 0 &&
    html`<section id="areas">
      <h2>Measuring areas</h2>
      <p>Levels of service are Fruin's, from A (free) to F (jammed), and for walkways unless another scale is named.</p>
      ${table(areaTable(areas))}
      ${someAreas.map(
        ([name, area]) =>
          html`<h3>${name}</h3>
            <div class="trio">${areaCharts(area, span)}</div>`,
      )}
    </section>`
  }`;
}

export async function reportPage(run: ReportedRun): Promise<string> {
  const { title, summary, starts, scene } = run;
  const span = { end: summary.time, starts };
  const facts = [
    `${lengthOfTime(summary.time)} simulated${starts === undefined ? '' : ` from ${timeOfDay(0, starts, false)}`}`,
    `${figure(scene.width)} × ${figure(scene.height)} m`,
    ...(scene.floors.length > 1 ? [counted(scene.floors.length, 'floor')] : []),
    `seed ${summary.seed}`,
    ...(summary.stopped ? ['stopped before its end'] : []),
  ];
  const digest = toBase64(new Uint8Array(await crypto.subtle.digest('SHA-256', new TextEncoder().encode(VIEWER))));
  // Formatting would put spaces into the script, and its digest would no longer match.
  const scripts = `<script id="data" type="application/json">${(await viewerData(run)).source}</script><script>${VIEWER}</script>`;
  const sections = [
    notOutSection(run),
    headlines(run),
    planPanel(run),
    run.evacuation && evacuationSection(run.evacuation, momentOf(summary.alarmAt!, starts)),
    clearanceSection(summary),
    run.maps && mapSections(run.maps, starts),
    run.day && daySection(run.day, span),
    summary.vehicles?.length ? vehiclesSection(summary.vehicles, starts) : undefined,
    populationAndWaits(run, span),
    servicesSection(summary),
    exitsSection(summary),
    summary.measures && measureSections(summary.measures, span),
  ];
  const body = html`${sections}`;
  return pageOf(title, facts.join(' · '), body, { markup: new Markup(scripts), digest });
}

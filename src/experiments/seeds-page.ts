// The report of one scenario over many seeds: what went in, the percentiles, and the maps of one slow run.
import { overridden } from '../engine/scenario/overrides.ts';
import type { Scenario } from '../engine/scenario/schema.ts';
import { html, type Markup } from '../report/markup.ts';
import { figureTiles, pageOf, table } from '../report/page-parts.ts';
import { SafetyRecorder } from '../report/safety.ts';
import { mapSections } from '../report/safety-section.ts';
import { counted, figure, lengthOfTime } from '../report/wording.ts';
import { createSimulation } from '../simulate.ts';
import type { Percentiles, SweepResults, SweepRun } from './api.ts';
import { BUILD } from './build.ts';
import { inputsSection } from './inputs-section.ts';
import { planSection } from './page.ts';
import { percentileTable } from './percentiles.ts';
import type { Plan } from './sweep.ts';

async function mapsOf(scenario: Scenario, { seed }: SweepRun): Promise<Markup | undefined> {
  const simulation = await createSimulation(overridden(scenario, { seed }));
  const [recorder, starts] = [new SafetyRecorder(simulation), simulation.clock];
  while (!simulation.finished) {
    simulation.step();
    recorder.observe();
  }
  const maps = recorder.finish();
  simulation.dispose();
  return (
    maps &&
    html`<p>The maps are of seed ${seed}, the run at the 95th percentile.</p>
      ${mapSections(maps, starts)}`
  );
}

export async function seedsPage(
  { title, seeds, runs }: SweepResults,
  plan: Plan,
  percentiles: Percentiles,
): Promise<string> {
  const { scenario } = plan.first;
  const timed = 'evacuationTime' in percentiles ? 'evacuationTime' : 'timeToEmpty';
  const finished = runs.filter(({ error }) => error === undefined);
  const ranked = finished.toSorted((a, b) => (a.figures[timed] ?? 1e12) - (b.figures[timed] ?? 1e12));
  const slow = runs.length === seeds.length ? ranked[Math.ceil(0.95 * ranked.length - 1e-9) - 1] : undefined;
  const { median, percentile95 } = percentiles[timed] ?? {};
  const what = timed === 'evacuationTime' ? 'Evacuation' : 'Time to empty';
  const timeOf = (seconds: number | null | undefined): string =>
    typeof seconds === 'number' ? lengthOfTime(seconds) : 'not clear';
  const tiles = [
    ['Runs', `${figure(finished.length)}${finished.length < seeds.length ? ` of ${figure(seeds.length)}` : ''}`],
    [`${what}, median`, timeOf(median?.value)],
    [`${what}, 95th percentile`, timeOf(percentile95?.value)],
  ];
  const failure = runs.find(({ error }) => error !== undefined);
  return pageOf(
    title,
    [plan.scenarioName, `${counted(seeds.length, 'seed')} from ${seeds[0]}`, `Throngway ${BUILD}`].join(' · '),
    html`${figureTiles(tiles)}
      ${
        failure &&
        html`<section>
          <h2>Seed ${failure.seed} failed</h2>
          <p>${failure.error}</p>
        </section>`
      }
      <section id="percentiles">
        <h2>Results</h2>
        <p>Times are seconds from the start of the run, and the evacuation time is from the alarm.</p>
        ${table(percentileTable(percentiles))}
        <p class="note">
          Each interval holds the true figure with 95% confidence, whatever its distribution. That of the median needs 6
          runs, and that of the 95th percentile needs 72 for its upper end. A run that ended with people still there
          counts as the longest.
        </p>
      </section>
      ${slow && (await mapsOf(scenario, slow))} ${await inputsSection(scenario)}
      ${await planSection(plan.first, 'As the run starts')}`,
  );
}

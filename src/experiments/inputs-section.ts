// What went into a run, for whoever checks its report.
import { hash } from 'node:crypto';
import { stringify } from 'yaml';
import { fieldKey } from '../engine/core/input/fields.ts';
import type { Scenario } from '../engine/scenario/schema.ts';
import { html, type Markup } from '../report/markup.ts';
import { table } from '../report/page-parts.ts';
import { figure, lengthOfTime, shortened } from '../report/wording.ts';
import { checkScenario, createSimulation } from '../simulate.ts';

/** These are too long to print, and the plan shows most of them. */
const BULKY = ['walkable', 'obstacles', 'navmesh', 'slices', 'calls'];
const LINE = 400;
const MOST_CHARACTERS = 30_000;

/** As YAML, in which whatever is short enough, or is one item of a list, has one line. */
function linesOf(part: object, indent: string): string[] {
  const flow = (value: unknown): string =>
    stringify(value, { collectionStyle: 'flow', lineWidth: 0 })
      .replace(/\s*\n\s*/g, ' ')
      .trim();
  if (Array.isArray(part)) return part.map((item) => `${indent}- ${flow(item)}`);
  return Object.entries(part).flatMap(([key, value]) =>
    typeof value !== 'object' || flow(value).length < LINE
      ? `${indent}${key}: ${flow(value)}`
      : [`${indent}${key}:`, ...linesOf(value, `${indent}  `)],
  );
}

export async function inputsSection(scenario: Scenario): Promise<Markup> {
  const simulation = await createSimulation(scenario);
  const { floors, connections, objects } = simulation.layout();
  simulation.dispose();
  const { walkableArea, warnings } = checkScenario(scenario);
  const count = (type: string): string => figure(connections.filter((one) => one.type === type).length);
  const facts = [
    ['Input', 'Value'],
    ['Floors', `${figure(floors.length)}, with ${figure(walkableArea, 0)} m² to walk on`],
    ['Flights, escalators and lifts', ['stairs', 'escalator', 'lift'].map(count).join(', ')],
    ['Exits', figure(objects.filter(({ exit }) => exit).length)],
    ['Longest run', lengthOfTime(simulation.duration)],
    ['SHA-256 of the scenario, with its files in place', hash('sha256', JSON.stringify(scenario)).slice(0, 32)],
  ];
  const isBulky = (key: string, value: unknown): boolean =>
    BULKY.includes(fieldKey(key)) && Array.isArray(value) && JSON.stringify(value).length > 400;
  const brief: unknown = JSON.parse(
    JSON.stringify(scenario, (key, value) => (isBulky(key, value) ? '(not printed)' : value)),
  );
  const parts = Object.entries(brief as object).sort(
    ([a], [b]) => Number(fieldKey(a) === 'world') - Number(fieldKey(b) === 'world'),
  );
  return html`<section id="inputs">
    <h2>Inputs</h2>
    <p>Anything that is not stated here has the value that the manual gives.</p>
    ${table(facts)} ${warnings.map(({ message }) => html`<p>Warning: ${message}</p>`)}
    <pre>${shortened(linesOf(Object.fromEntries(parts), '').join('\n'), MOST_CHARACTERS)}</pre>
  </section>`;
}

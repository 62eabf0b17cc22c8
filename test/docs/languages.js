// How a snippet of each language is run. Each takes the snippet with its surroundings, and gives what came of it.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { checkScenario, createSimulation } from 'throngway';
import { loadScenario } from 'throngway/node';
import { expect } from 'vitest';
import { parse } from 'yaml';
import { fixture } from './desk.js';

export const stage = () => parse(readFileSync(fixture('stage.yaml'), 'utf8'));
const keysOf = (name) => Object.keys(JSON.parse(readFileSync(`dist/${name}.schema.json`, 'utf8')).properties);
const isMapping = (value) => value?.constructor === Object;

/** Mappings are merged and lists of mappings joined. Anything else is replaced. */
function merged(base, part) {
  if (Array.isArray(base) && Array.isArray(part) && base.every(isMapping)) return [...base, ...part];
  if (!isMapping(base) || !isMapping(part)) return part;
  return { ...base, ...Object.fromEntries(Object.keys(part).map((key) => [key, merged(base[key], part[key])])) };
}

/** Tells by its keys which part of a scenario some YAML is, and puts any but a whole scenario or world on the stage. */
function completed(part) {
  if (part.world || part.floors || part.plan) return part;
  const fits = (name) => Object.keys(part).every((key) => keysOf(name).includes(key));
  if (fits('scenario')) return merged(stage(), part);
  if (fits('world')) return merged(stage(), { world: part });
  return { ...stage(), crowds: [merged(stage().crowds[0], part.profile || part.socket ? part : { profile: part })] };
}

/** Loads some YAML as part of a scenario, and steps it. Gives the simulation, and a line for each event. */
export async function play(part, desk, seconds = 20) {
  desk.folder.write('snippet.json', await desk.pointed(JSON.stringify(completed(part))));
  const scenario = await loadScenario(desk.folder.path('snippet.json'));
  const warnings = checkScenario(scenario).warnings.map(({ message }) => message);
  expect(warnings.filter((message) => !message.includes('can serve the ambition'))).toEqual([]);
  const simulation = await createSimulation(scenario);
  const lines = [];
  simulation.on('*', ({ type, agent, service, object, detail }) => {
    lines.push(
      `${agent ? simulation.describe(agent).crowd : 'world'} ${type} ${[service, object, detail].filter(Boolean).join(' at ')}`,
    );
  });
  while (simulation.time < seconds) simulation.step();
  expect(simulation.summary().spawned).toBeGreaterThan(0);
  return { simulation, printed: lines.join('\n') };
}

const yaml = ({ text, seconds }, desk) => play(parse(text), desk, seconds);

/** A comment after a `console.log` is what it must print. */
async function js({ text, file = 'snippet.mjs', given = [], after }, desk) {
  desk.folder.write(file, `${await desk.pointed(text)}${after ?? ''}`);
  const imports = given.map((name) => `--import "${pathToFileURL(fixture(`${name}.js`))}"`);
  const printed = await desk.run(`exec node ${imports.join(' ')} ${file}`);
  for (const [, shown] of text.matchAll(/console\.log\(.*; \/\/ (.*)/g)) expect(printed.split('\n')).toContain(shown);
  return { printed };
}

/** The commands that stay until they are stopped, each of which is left running once it is ready. */
const STAYING = {
  async serve(line, flags, desk) {
    const terminal = desk.start(line, `--port 0 ${flags}`);
    desk.addresses.ws = await terminal.prints(/ws:\S+(?=\s)/);
    return terminal;
  },
  async direct(line, flags, desk) {
    expect(desk.addresses.ws, "a server of the page's own").toBeDefined();
    return desk.start(line, `--server ${desk.addresses.ws} ${flags}`);
  },
  async studio(line, flags, desk) {
    const terminal = desk.start(line, `--port 0 ${flags}`);
    const response = await fetch(await terminal.prints(/http:\S+(?=\s)/));
    expect(await response.text()).toMatch(/<title>.*Throngway/);
    return terminal;
  },
  async worker(line, flags, desk) {
    const terminal = desk.start(line, flags);
    await terminal.prints(/Taking runs/);
    return terminal;
  },
};

async function sh({ text, flags = '', prints }, desk) {
  const line = await desk.pointed(text);
  const stay = STAYING[/throngway (\w+)/.exec(line)?.[1]];
  if (!stay) return { printed: await desk.run(line, flags) };
  desk.terminal = await stay(line, flags, desk);
  if (prints) await desk.terminal.prints(prints);
  return { printed: desk.terminal.printed };
}

export const languages = { yaml, js, sh };

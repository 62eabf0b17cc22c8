// Wrote the folder `2`, with the build that first had snapshots and seals of version 2: `node test/stored/write-version-2.js`.
// Once a release has those versions, the folder must never be written again.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createSimulation } from 'throngway';
import { loadScenario } from 'throngway/node';
import { packSnapshot } from 'throngway/snapshots';
import { everything } from '../engine/everything.js';
import { observed } from '../engine/observed.js';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const run = (folder, ...args) =>
  execFileSync(process.execPath, [here('../../dist/cli.js'), ...args], { cwd: here(`2/${folder}`) });

function playUntil(simulation, time) {
  while (simulation.time < time) simulation.step();
}

/** The checkpoint is left out, since no other engine reads it. */
async function store(name, simulation) {
  writeFileSync(here(`2/snapshots/${name}.snapshot`), await packSnapshot({ ...simulation.save(), state: undefined }));
  writeFileSync(here(`2/snapshots/${name}.json`), `${JSON.stringify(observed(simulation))}\n`);
}

for (const folder of ['snapshots', 'results']) mkdirSync(here(`2/${folder}`), { recursive: true });

const busy = await createSimulation(everything);
playUntil(busy, 30);
busy.direction.say('guards: go to the kiosk, then wait 40 s', { by: 'trainer' });
busy.command(busy.addAgent({ crowd: 'strangers', at: [1020, 8], attributes: { badge: 'blue' } }), { follow: 1 });
playUntil(busy, 64);
await store('busy', busy);
playUntil(busy, 95);
await store('alarmed', busy);

const station = await createSimulation(await loadScenario(here('../../examples/subway/scenario.yaml')));
let hasTrain = false;
station.on('arrive', () => (hasTrain = true));
while (!hasTrain) station.step();
playUntil(station, station.time + 5);
await store('station', station);

const home = await createSimulation(await loadScenario(here('../../examples/house/world.yaml'), { starts: '07:00' }));
playUntil(home, 3600);
await store('home', home);

cpSync(here('1/snapshots/hall.yaml'), here('2/snapshots/hall.yaml'));
rmSync(here('2/snapshots/stopped'), { recursive: true, force: true });
run('snapshots', 'run', 'hall.yaml', '--out', 'stopped', '--until', '5', '--fps', '4', '--sqlite');
for (const file of ['report.html', 'heatmap.png']) rmSync(here(`2/snapshots/stopped/${file}`), { force: true });

run('results', 'import', here('1/plans/offices.geojson'), '--out', 'world.yaml', '--force');
run('results', 'lexicon', here('1/lexicon/names.txt'), '--json', '--draw', 'names.svg', '--force');

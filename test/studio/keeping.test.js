// Nothing that the user did, or that was done elsewhere, is lost unasked.
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { OFFICE, PATIENCE, started, studioOn } from './studio.js';

const HALL = `walkable: { rect: [0, 0, 20, 10] }
objects:
  - { name: crate, shape: { rect: [4, 4, 1, 1] }, attributes: { label: plain } }
  - { name: crate, shape: { rect: [9.5, 4.5, 1, 1] } }
`;
const SCENARIO = 'world: hall.yaml\ncrowds: { name: staff, profile: occupants, socket: { spawn: { count: 12 } } }\n';

test('undo leaves a change on disk, and a second tab follows a rename and a deletion', async () => {
  const { folder, page, named, press, enter, save } = await studioOn({ 'a.yaml': SCENARIO, 'hall.yaml': HALL });
  await press('World');
  await page.getByLabel('Seed').click();
  await enter('7');
  const theirs = HALL.replace('crate', 'barrel');
  folder.write('hall.yaml', theirs);
  await page.evaluate(() => dispatchEvent(new Event('focus')));
  await named('button', 'barrel').waitFor();
  await press('Undo');
  await save();
  expect([folder.read('a.yaml'), folder.read('hall.yaml')]).toEqual([SCENARIO, theirs]);

  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.getByRole('button', { name: 'World' }).click();
  await other.getByLabel('Seed').fill('42');
  await other.keyboard.press('Enter');
  await named('button', 'Save').waitFor();
  await press(/^Files/);
  await press('Rename…');
  await enter('Depot');
  await other.getByRole('button', { name: 'Files: Depot', exact: true }).waitFor();
  expect(await other.getByLabel('Seed').inputValue()).toBe('42');
  await save();
  await other.getByRole('button', { name: 'Saved' }).waitFor();
  expect(readdirSync(folder.root).sort()).toEqual(['depot.yaml', 'hall.yaml']);
  expect(parse(folder.read('depot.yaml'))).toMatchObject({ name: 'Depot', seed: 42 });

  await press(/^Files/);
  await press('Delete…');
  await press('Delete');
  await other.getByRole('button', { name: 'Files: hall' }).waitFor();
});

test('changes to a run outlive a reload, and are kept although two things share a name', async () => {
  const { folder, page, named, press, click, enter, shows, settled } = await studioOn({
    'a.yaml': SCENARIO,
    'hall.yaml': HALL,
  });
  const things = named('combobox', 'Inspect a thing');
  await press('Step on');
  await things.selectOption({ index: 2 });
  await press('Take it out of the run');
  await press('Add an object');
  await click([0.7, 0.4]);
  await page.getByLabel('Name of the object').waitFor();
  await enter('bench');
  await named('button', 'Keep 2 changes').waitFor();
  await page.reload();
  await settled();
  await shows(named('region', 'Left out of this run'), /Removed crate.*Added bench/);
  await shows(things, 'Choose…cratecrate');
  await press('Keep 2 changes');
  await named('button', 'Saved').waitFor();
  await shows(things, /^Choose…cratebench$/);
  expect(folder.read('hall.yaml')).toBe(HALL.replace('4.5, 1, 1] }', '$&, id: crate 2'));
  expect(folder.run('check', 'a.yaml')).toContain('valid scenario');

  await things.selectOption('crate');
  await page.getByLabel('label').fill("it's");
  await page.keyboard.press('Enter');
  await press('Keep 1 change');
  await shows(page.locator('.notice'), 'Nothing was kept');
  await named('button', 'Keep 1 change').waitFor();
});

test('every dropped file is saved, a plan among them', async () => {
  const { folder, page, press, save } = await studioOn({ 'office.yaml': OFFICE });
  const plan =
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10"><rect id="floor" width="20" height="10"/></svg>';
  const files = { 'run.yaml': 'world: { plan: plan.svg }\r\n', 'plan.svg': plan, 'spare.yaml': HALL };
  await press(/^Files/);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(/^Import a plan/)]);
  await chooser.setFiles(
    Object.entries(files).map(([name, text]) => ({ name, mimeType: '', buffer: Buffer.from(text) })),
  );
  await page.getByRole('button', { name: 'Files: run' }).waitFor();
  await save();
  for (const [name, text] of Object.entries(files)) expect(folder.read(name)).toBe(text);
});

test('an attached studio follows its server through a crash and a stop, and exports that run', async () => {
  const scenario = (name, count) => `name: ${name}\n${SCENARIO.replace('12', count)}`;
  const { folder, page, named, press, shows, exported } = await studioOn({ 'a.yaml': SCENARIO, 'hall.yaml': HALL });
  async function serve(name, count, port) {
    folder.write('served.yaml', scenario(name, count));
    return started(folder, 'serve', 'served.yaml', '--log', `${name}.jsonl`, '--port', port);
  }
  let { server, url } = await serve('First', 3, '0');
  await press(/^Files/);
  await press('Attach to a server…');
  await page.getByLabel('Address').fill(url);
  await press('Attach');
  await shows(page.getByLabel('Entered'), /^3$/);
  for (const [signal, name, count] of [
    ['SIGKILL', 'Second', 5],
    ['SIGINT', 'Third', 8],
  ]) {
    server.kill(signal);
    await once(server, 'exit');
    ({ server } = await serve(name, count, new URL(url).port));
    await named('button', `Files: ${name}`).waitFor();
    await shows(page.getByLabel('Entered'), new RegExp(`^${count}$`));
  }
  expect(JSON.parse(await exported('Summary')).spawned).toBe(8);
  await press('Export');
  await expect
    .poll(() => page.getByRole('button', { name: /^(Report|Files of)/, disabled: true }).count(), PATIENCE)
    .toBe(2);
});

import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { OFFICE, PATIENCE, studioOn } from './studio.js';

test('a scenario is copied with its world, renamed, deleted and brought back', async () => {
  const world = '# The hall\nwalkable: { rect: [0, 0, 9, 9] }\n';
  const { folder, named, press, enter, save, settled } = await studioOn({
    'a.yaml': 'world: hall.yaml\n',
    'hall.yaml': world,
  });
  const choose = async (item) => {
    await settled();
    await press(/^Files/);
    await press(item);
  };
  const holds = (names) => expect.poll(() => readdirSync(folder.root).sort().join(' '), PATIENCE).toBe(names);
  await choose('Make a copy…');
  await enter('Wide');
  await save();
  await holds('a.yaml hall.yaml wide-world.yaml wide.yaml');
  expect(folder.read('wide-world.yaml')).toBe(world);

  await choose('Rename…');
  await enter('Hall');
  await holds('a.yaml hall-2.yaml hall.yaml wide-world.yaml');
  await expect.poll(() => folder.read('hall-2.yaml'), PATIENCE).toMatch('Hall');
  const renamed = folder.read('hall-2.yaml');
  expect([parse(renamed), folder.read('hall.yaml')]).toEqual([{ name: 'Hall', world: 'wide-world.yaml' }, world]);

  await press('Undo');
  await holds('a.yaml hall.yaml wide-world.yaml wide.yaml');
  await press('Redo');
  await holds('a.yaml hall-2.yaml hall.yaml wide-world.yaml');

  await choose('Delete…');
  await press('Delete');
  await named('button', 'Files: a').waitFor();
  await holds('a.yaml hall.yaml wide-world.yaml');
  await press('Undo');
  await save();
  expect(folder.read('hall-2.yaml')).toBe(renamed);
});

test('a save that fails or would spoil a file says so, and two tabs share their edits', async () => {
  const legacy = Buffer.from(`# Café\n${OFFICE}`, 'latin1');
  const { folder, page, named, press, shows, settled } = await studioOn({
    'office.yaml': legacy,
    examples: 'in the way',
  });
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.getByRole('button', { name: 'World' }).click();
  await other.getByLabel('Seed').fill('42');
  await other.keyboard.press('Enter');
  await press('World');
  await expect.poll(() => page.getByLabel('Seed').inputValue(), PATIENCE).toBe('42');
  await other.close();
  await press('Save');
  await shows(page.locator('.notice'), 'Not saved: office.yaml has letters that are not UTF-8');
  expect(readFileSync(folder.path('office.yaml'))).toEqual(legacy);

  await press(/^Files/);
  await press(/^Escape/);
  await settled();
  await press('Save');
  await shows(page.locator('.notice'), /Not saved: "examples\/escape.*a file is in the way.*edits are kept/);
  rmSync(folder.path('examples'));
  await press('Save');
  await named('button', 'Save 1 other file').waitFor();
  await named('button', 'Dismiss').waitFor({ state: 'hidden' });
  expect(existsSync(folder.path('examples/escape/scenario.yaml'))).toBe(true);
});

import { loadRatings, loadScenario } from 'throngway/node';
import { importPlan } from 'throngway/plans';
import { expect, test } from 'vitest';
import { corridor, folderWith } from '../cli/command.js';

const ratings = (text) => loadRatings(folderWith({ 'r.csv': text }).path('r.csv'));

test('a row of totals is no type of person, though "average" may be one', async () => {
  const { slices } = await ratings('type,speed\nshy,2\naverage,3\nTotal,5\n');
  expect(Object.keys(slices.type.demographics)).toEqual(['shy', 'average']);
});

test('very long cells are read, and are quoted in part', () => {
  const text = `${'('.repeat(50_000)}\nspeed\n${'1'.repeat(300_000)}x\n`;
  return expect(ratings(text)).rejects.toThrow(/:3:1: speed must be a number from 1 to 5, not "1{40}"$/);
});

const SVG = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 10"><path d="M0 0H20V10H0V1.5" fill="none" stroke="#000" stroke-width="0.2"/>
<text x="9" y="5" font-size="0.4">Café</text></svg>`;

test('a plan in a code page keeps its names if it says so, and is otherwise refused', async () => {
  const read = (text) => importPlan('plan.svg', Buffer.from(text, 'latin1'), { scale: 1 });
  const { world } = await read(`<?xml version="1.0" encoding="ISO-8859-1"?>\n${SVG}`);
  expect(JSON.stringify(world)).toContain('"Café"');
  await expect(read(SVG)).rejects.toThrow(/not UTF-8/);
});

test('a scenario and a plan may be in UTF-16, as Windows saves them', async () => {
  const wide = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
  const folder = folderWith({ 'a.yaml': wide('world: { plan: { file: a.svg, scale: 1 } }'), 'a.svg': wide(SVG) });
  expect(Object.keys((await loadScenario(folder.path('a.yaml'))).world.areas)).toEqual(['Café']);
});

test('a group of "1.000" is not one person', () => {
  const folder = folderWith({ 's.json': corridor({ script: 'g' }), g: 'GROUP a\nNB_AGENTS 1.000\nSTART 0 0' });
  return expect(loadScenario(folder.path('s.json'))).rejects.toThrow(/g:2:11: .* in digits alone/);
});

// Ratings and a questionnaire, which are plain CSV, and the relations of `see` in format 1.
import { fileURLToPath } from 'node:url';
import { loadRatings, loadScenario } from 'throngway/node';
import { expect, test } from 'vitest';
import { corridor, folderWith } from '../cli/command.js';
import { draw } from '../sight/drawings.js';

const stored = (name) => fileURLToPath(new URL(`1/${name}`, import.meta.url));

test('ratings give their seven traits for each type', async () => {
  const { slices } = await loadRatings(stored('ratings.csv'), { motion: 'orca' });
  const values = Object.entries(slices.type.demographics).map(([name, { traits }]) => [name, ...Object.values(traits)]);
  expect(values).toEqual([
    ['shy', 30, 1, 10, 2.5, 1.6, 6.5, 0.2],
    ['bold', 3, 10, 10, 0.3, 2.2, 0, 1],
  ]);
});

test('a questionnaire gives the totals of each respondent', async () => {
  const scenario = corridor();
  scenario.crowds[0].profile = { extends: 'occupants', scores: stored('questionnaire.csv') };
  const { crowds } = await loadScenario(folderWith({ 's.json': scenario }).path('s.json'));
  expect(crowds[0].profile.scores).toEqual([
    [32, 28, 20],
    [14, 7, 8],
  ]);
});

test('relations are found, and a later format is refused', () => {
  const shapes = [
    { type: 'square', color: 'red', x: 50, y: 24, radius: 15 },
    { type: 'square', color: 'blue', x: 50, y: 60, radius: 25 },
    { type: 'square', color: 'blue', x: 130, y: 60, radius: 20 },
  ];
  const picture = draw({ width: 180, height: 100, background: '#fff', shapes }).toBuffer('image/png');
  const folder = folderWith({ 'p.png': picture, 'later.yaml': 'format: 2\nrelations: {}' });
  const [{ relations }] = folder.json('see', 'p.png', '--relations', stored('relations.yaml'));
  expect(relations.map(({ connection }) => connection)).toEqual(expect.arrayContaining(['twin', 'rests on', 'above']));
  expect(folder.refusal('see', 'p.png', '--relations', 'later.yaml')).toContain('reads format 1');
});

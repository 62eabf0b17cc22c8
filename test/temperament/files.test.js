import { loadRatings, loadScenario } from 'throngway/node';
import { describe, expect, test } from 'vitest';
import { corridor, folderWith } from '../cli/command.js';
import { apart, run, times } from '../engine/scenes.js';

describe('a questionnaire', () => {
  async function scoresIn(csv) {
    const scenario = corridor();
    scenario.crowds[0].profile = {
      slices: { study: { demographics: { asked: { share: 1, scores: 'answers.csv' } } } },
    };
    const folder = folderWith({ 'scenario.json': scenario, 'answers.csv': csv });
    return (await loadScenario(folder.path('scenario.json'))).crowds[0].profile.slices.study.demographics.asked.scores;
  }

  test.each([
    'private,public,anxiety\n31,15,12.5\n21,27,9\n',
    '\uFEFFOur study, autumn\r\n\r\nID; Social Anxiety ;Private SC (0-40);PUBLIC\r\n1;12,5;31;15\r\n;;;\r\n2;9;21;27\r\nMean;10,75;26;21',
    'name\tprivate_score\tpublic_score\tS.A.\n"Lee, A"\t31\t15\t12.5\nKim\t21\t27\t9',
  ])('gives its totals from %j', async (csv) => {
    expect(await scoresIn(csv)).toEqual([[31, 15, 12.5], [21, 27, 9]]); // prettier-ignore
  });

  test('of items is scored, three of them in reverse', async () => {
    const rows = [times(23, (i) => `Q${i + 1}`), times(23, () => 4), times(23, (i) => Number(i === 1))];
    expect(await scoresIn(rows.join('\n'))).toEqual([[32, 28, 20], [8, 1, 4]]); // prettier-ignore
  });

  test.each([
    ['private,public\n1,2', /answers.csv:1:1: there is no column for anxiety/],
    ['private,public,anxiety\n1,2,3\n\n1,29,3', /answers.csv:4:1: public must be a number from 0 to 28, not "29"/],
    ['private,public,anxiety\n1,,3', /:2:1: public has no value/],
    ['private,public,anxiety\n1,2,12,5', /:2:1: this row has more cells than the header/],
    ['private,public,anxiety\n1,2,3\n"1,2,3', /:3:1: a quote is opened here/],
    ['1,2,3', /expected a header row/],
  ])('%j is refused', async (csv, message) => {
    await expect(scoresIn(csv)).rejects.toThrow(message);
  });
});

describe('ratings', () => {
  test('make no type of a line that has none', async () => {
    const folder = folderWith({ 'ratings.csv': 'type,speed\nshy,2\nbold,4\nFrom the spring survey\n' });
    const { slices } = await loadRatings(folder.path('ratings.csv'));
    expect(Object.keys(slices.type.demographics)).toEqual(['shy', 'bold']);
  });

  test('give the value at their mean, between the default and an end of the range', async () => {
    const folder = folderWith({ 'ratings.csv': 'neighborDist,radius,maxSpeed,escapeProbability\n1,3,5,4\n1,3,4,\n' });
    expect((await loadRatings(folder.path('ratings.csv'), { motion: 'orca' })).traits).toEqual({
      neighbourDistance: 3,
      neighbourCount: 10,
      timeHorizon: 10,
      personalSpace: 2,
      speed: 2.15,
      escapeProbability: 0.7,
    });
  });

  test('of several types become a profile that runs, and that is not written over', () => {
    const scenario = corridor({ events: { at: 1, alarm: true }, duration: 300 });
    scenario.crowds[0].profile = 'rated.yaml';
    const ratings = 'type,speed,escapeProbability\nBold,5,5\nbold,5,5\ntimid,1,2';
    const folder = folderWith({ 'scenario.json': scenario, 'ratings.csv': ratings, 'mine.yaml': 'traits: {}' });
    expect(folder.run('ratings', 'ratings.csv', '--out', 'rated.yaml')).toMatch(
      /bold +Ratings.*\n +speed +2 +5.00 +2.20/,
    );
    expect(folder.refusal('ratings', 'ratings.csv', '--out', 'mine.yaml')).toMatch(/--force/);
    expect(folder.json('run', 'scenario.json', '--fps', 0)).toMatchObject({
      left: 10,
      alarmAt: 1,
      events: { escape: 10 },
    });
    expect(folder.read('out/agents.csv')).toMatch(/,bold,.*,1\.379,/);
    const [section] = /<section id="evacuation">.*?<\/section>/s.exec(folder.read('out/report.html'));
    expect(section).toMatch(
      /People remaining after the alarm.*When each type started and left.*walkers<\/th>\s*<td>10</s,
    );
  });
});

describe('the examples', () => {
  const play = async (name, options) => run(await loadScenario(`examples/${name}/scenario.yaml`), options);

  test('the hall empties', async () => {
    expect((await play('escape', { tracks: false })).summary).toMatchObject({ left: 60, alarmAt: 5 });
  });

  test('PEN passes closer to what the onlookers watch than our types do', async () => {
    const { tracks, agents } = await play('bystanders');
    const through = (crowd, y) =>
      [...tracks].filter(
        ([id, track]) => agents.get(id).crowd === crowd && track.some((at) => apart(at, { x: 35, y }) < 4),
      );
    expect(through('PEN', 15).length).toBeGreaterThan(through('self-conscious', 47).length + 4);
  });

  test('on the platform few heed the smoke, and all heed the alarm', async () => {
    const { events, summary } = await play('subway', { tracks: false });
    expect(events('escape').filter(({ time }) => time < 300).length).toBeLessThan(summary.spawned / 5);
    expect([summary.present, events('interrupt').length > 0]).toEqual([0, true]);
  });
});

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { DOMParser } from 'linkedom';
import { expect, test } from 'vitest';
import { readStore } from '../../../src/lexicon/store/store.ts';
import { COMMAND, folderWith } from '../../cli/command.js';

const senses = (entries) => entries.map(({ name, synset }) => [name, synset]);

test('gives an entry for each line, in order, however the list was typed', () => {
  const text =
    '\uFEFFname\tkeywords\r\n# the hall\r\n\r\n SM_Bench_01 \r\nbank:river\r\nbank\tmoney building\r\nprops:Chair : seat\r\n"Zorblax, large"\r\nbar : bar.n.03\r\nSM_Bench_01';
  const entries = folderWith({ 'hall.txt': text }).json('lexicon', 'hall.txt');
  expect(senses(entries)).toEqual([
    ['SM_Bench_01', 'bench.n.01'],
    ['bank', 'bank.n.01'],
    ['bank', 'bank.n.09'],
    ['props:Chair', 'chair.n.01'],
    ['Zorblax, large', null],
    ['bar', 'bar.n.03'],
    ['SM_Bench_01', 'bench.n.01'],
  ]);
  expect(entries[0].actions).toContain('sit');
  expect(entries[0].properties).toContain('furniture');
  expect(entries[4]).toMatchObject({ properties: [], actions: [], doubtful: true });
});

test('prints the tree, and reports an unknown name at its line', () => {
  const printed = folderWith({ 'hall.txt': 'bench\nsofa\n\ntabel' }).run('lexicon', 'hall.txt');
  expect(printed).toContain('entity.n.01\n└─ seat.n.03\n   ├─ bench.n.01  ← bench\n   └─ sofa.n.01  ← sofa\n');
  expect(printed).toContain('hall.txt:4:1: warning: unknown name "tabel"; did you mean "table"?');
});

test('refuses bad lists and bad answers at their place', () => {
  const folder = folderWith({
    'bad.txt': 'bench\n: seat\nbar : bar.n.99',
    'hall.txt': 'bar',
    'hall.answers.json': '{"format": 1,\n"answers": {"bar": "pub"}}',
  });
  expect(folder.refusal('lexicon', 'bad.txt')).toMatch(/^bad.txt:2:1: expected a name.*\nbad.txt:3:7: .*no synset/);
  expect(folder.refusal('lexicon', 'hall.txt')).toMatch(/^hall.answers.json:2:20: expected a noun/);
});

test('in a terminal, asks once about each doubtful thing and remembers', () => {
  const folder = folderWith({ 'hall.txt': 'Zorblax_01\nSM_Zorblax_02\nflurble\nbench' });
  const inTerminal = (input) => {
    const command = `"${process.execPath}" "${COMMAND}" lexicon hall.txt`;
    return spawnSync('script', ['-qec', command, '/dev/null'], { cwd: folder.root, input, encoding: 'utf8' }).stdout;
  };
  expect(inTerminal('couch\n1\n0\n')).toContain('2 names to settle');
  expect(JSON.parse(folder.read('hall.answers.json'))).toEqual({
    format: 1,
    answers: { zorblax: 'sofa.n.01', flurble: null },
  });
  expect(folder.json('lexicon', 'hall.txt').map(({ synset }) => synset)).toEqual([
    'sofa.n.01',
    'sofa.n.01',
    null,
    'bench.n.01',
  ]);
  expect(inTerminal('')).toContain('4 names: 0 doubtful');
});

test('draws names as text, and never over an edited drawing', () => {
  const folder = folderWith({ 'hall.txt': 'sofa\nbench (<b>&)' });
  folder.run('lexicon', 'hall.txt', '--draw', 'tree.svg');
  folder.run('lexicon', 'hall.txt', '--draw', 'tree.svg');
  const svg = new DOMParser().parseFromString(folder.read('tree.svg'), 'image/svg+xml');
  expect([...svg.querySelectorAll('text')].map((text) => text.textContent.trim())).toContain('bench.n.01 bench (<b>&)');
  folder.write('tree.svg', folder.read('tree.svg').replace('sofa', 'settee'));
  expect(folder.refusal('lexicon', 'hall.txt', '--draw', 'tree.svg')).toContain('has been edited');
});

test('stores the modules as their author left them, beside the list', async () => {
  const folder = folderWith({ 'hall.txt': 'bench\nsofa\nzorblax' });
  folder.run('lexicon', 'hall.txt', '--modules', 'modules');
  expect(existsSync(folder.path('hall.sqlite'))).toBe(false);
  folder.write('modules/bench_01.mod', folder.read('modules/bench_01.mod').replace('<act ', '<act val="vault"/><act '));
  expect(folder.json('lexicon', 'hall.txt', '--modules', 'modules', '--database')[0].actions).toContain('vault');
  const { hierarchy, modules, objects } = await readStore(folder.path('hall.sqlite'));
  expect(hierarchy.map(({ synset }) => synset)).toEqual(['entity.n.01', 'seat.n.03', 'bench.n.01', 'sofa.n.01']);
  expect(objects.map((object) => object.modules)).toEqual([['bench_01'], ['sofa_01'], []]);
  expect(modules.find(({ name }) => name === 'bench_01').text).toContain('<act val="vault"/>');
});

test("a spreadsheet's CSV is read by its header, without the title above it", () => {
  const text = 'Things in the hall;\n;\nKeywords;"Name";Count\nmoney building;bank;1\n;"bench; long";4\n';
  expect(senses(folderWith({ 'hall.csv': text }).json('lexicon', 'hall.csv'))).toEqual([
    ['bank', 'bank.n.09'],
    ['bench; long', 'bench.n.01'],
  ]);
});

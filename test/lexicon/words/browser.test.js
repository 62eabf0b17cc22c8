import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'tsdown';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../chromium.js';
import { folderWith } from '../../cli/command.js';

const NAMES = [
  'SM_VendingMachine_02',
  'Café',
  'WC',
  'bank',
  'park bench',
  'poster',
  'Apple_3',
  'dog',
  'oak tree',
  'zorblax',
  'building_blacksmith_blue',
  'bald eagle',
  'recycling',
  'Hotel Victory',
];

test('a browser fetches the compact lexicon on need, and picks what the whole one does', async () => {
  const outDir = mkdtempSync(join(tmpdir(), 'throngway-'));
  onTestFinished(() => rmSync(outDir, { recursive: true }));
  const entry = fileURLToPath(new URL('../../../dist/lexicon.js', import.meta.url));
  await build({
    config: false,
    entry,
    outDir,
    platform: 'browser',
    deps: { alwaysBundle: [/./] },
    dts: false,
    logLevel: 'error',
  });
  let served = 0;
  const server = createServer(({ url }, response) => {
    const body = url.endsWith('.js') ? readFileSync(join(outDir, basename(url))) : '';
    served += body.length;
    response.setHeader('content-type', body ? 'text/javascript' : 'text/html').end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/`);

  await page.evaluate("import('/lexicon.js').then((lexicon) => { window.lexicon = lexicon; })");
  expect(served).toBeLessThan(350_000);
  const picked = await page.evaluate((names) => window.lexicon.pickSenses(names), NAMES);
  const listed = folderWith({ 'names.txt': NAMES.join('\n') }).json('lexicon', 'names.txt');
  const verdicts = (senses) => senses.map(({ synset, confidence, doubtful }) => [synset, confidence, doubtful]);
  expect(verdicts(picked)).toEqual(verdicts(listed));
  expect(Object.keys(picked[0])).toEqual(Object.keys(listed[0]));
  expect(served).toBeLessThan(7_000_000);
});

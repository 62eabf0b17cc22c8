import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { basename } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../chromium.js';
import { folderWith } from '../cli/command.js';
import { serve } from './processes.js';
import { station } from './station.js';

test('a page on another loopback port watches and orders, with no bundler', async () => {
  const folder = folderWith({ 's.json': station(undefined, undefined, { duration: '1 day' }) });
  const { url } = await serve(['s.json', '--speed', 20], { cwd: folder.root });
  const pages = createServer(async (request, response) => {
    if (!request.url.endsWith('.js')) return response.end();
    response.setHeader('content-type', 'text/javascript').end(await readFile(`dist/${basename(request.url)}`));
  });
  await once(pages.listen(0, '127.0.0.1'), 'listening');
  const browser = await launchChromium();
  onTestFinished(() => browser.close().then(() => void pages.close()));
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${pages.address().port}/`);
  // As text, so that the test runner leaves its import alone.
  const seen = await page.evaluate(`(async () => {
    const client = await (await import('/client.js')).connect('${url}');
    const frame = new Promise((resolve) => client.on('frame', resolve));
    await client.watch();
    return [(await frame).count, (await client.order('Laura buys a ticket')).type];
  })()`);
  expect(seen).toEqual([4, 'done']);
});

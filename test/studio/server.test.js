import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { expect, test } from 'vitest';
import { folderWith } from '../cli/command.js';
import { serving } from './studio.js';

async function served() {
  const folder = folderWith({ 'inner/a.yaml': 'seed: 1', 'inner/.hidden/b.yaml': 'x', 'outer/c.yaml': 'outside' });
  symlinkSync(folder.path('outer'), folder.path('inner/link'));
  symlinkSync(folder.path('outer/c.yaml'), folder.path('inner/c.yaml'));
  const url = await serving(folder, 'studio', 'inner');
  const { id, files } = await (await fetch(`${url}/folder.json`)).json();
  const file = (path, options, given = id) =>
    fetch(`${url}/file?${new URLSearchParams({ path, folder: given })}`, options);
  const put = (path, headers, given) => file(path, { method: 'PUT', body: 'new', headers }, given);
  return { folder, url, files, file, put };
}

test('a file is replaced only by someone who has seen its latest version', async () => {
  const { folder, files, file, put } = await served();
  const [{ version }] = files;
  expect((await put('a.yaml')).status).toBe(412);
  expect((await put('a.yaml', { 'If-Match': version }, 'another folder')).status).toBe(409);
  expect(folder.read('inner/a.yaml')).toBe('seed: 1');
  const rivals = await Promise.all([1, 2].map(() => put('a.yaml', { 'If-Match': version })));
  expect(rivals.map(({ status }) => status).sort()).toEqual([204, 412]);
  expect((await put('more/new.yaml')).status).toBe(204);
  expect((await file('a.yaml', { method: 'DELETE', headers: { 'If-Match': version } })).status).toBe(412);
  expect([folder.read('inner/a.yaml'), readdirSync(folder.path('inner/more'))]).toEqual(['new', ['new.yaml']]);
});

test('nothing outside the folder, or hidden in it, is listed, read or written', async () => {
  const { folder, url, files, file, put } = await served();
  expect(files.map(({ path }) => path)).toEqual(['a.yaml']);
  for (const path of [
    '../outer/c.yaml',
    folder.path('outer/c.yaml'),
    'link/c.yaml',
    'link/d.yaml',
    'c.yaml',
    '.hidden/b.yaml',
    '',
  ])
    expect(
      [(await file(path)).status, (await put(path)).status, (await file(path, { method: 'DELETE' })).status],
      path,
    ).toEqual([403, 403, 403]);
  expect([folder.read('outer/c.yaml'), existsSync(folder.path('outer/d.yaml'))]).toEqual(['outside', false]);
  for (const path of ['..%2Fcli.js', 'installed/yaml/package.json'])
    expect((await fetch(`${url}/${path}`)).status).toBe(404);
});

test('other origins and host names are refused, and the page is isolated', async () => {
  const { url, put } = await served();
  for (const Origin of ['https://example.org', 'http://127.0.0.1:1', 'null'])
    expect((await put('b.yaml', { Origin })).status).toBe(403);
  const rebound = await new Promise((resolve) =>
    request(`${url}/folder.json`, { headers: { Host: 'example.org' } }, resolve).end(),
  );
  expect(rebound.resume().statusCode).toBe(403);
  expect(Object.fromEntries((await fetch(url)).headers)).toMatchObject({
    'cross-origin-opener-policy': 'same-origin',
    'cross-origin-embedder-policy': 'require-corp',
  });
});

test('a file in place of the folder, and a port in use, are explained', async () => {
  const { folder, url } = await served();
  expect(folder.refusal('studio', 'inner/a.yaml')).toContain('give the folder');
  expect(folder.attempt('studio', '--port', new URL(url).port).stderr).toContain('is in use');
});

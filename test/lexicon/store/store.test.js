import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import Database from 'libsql';
import { createConnection } from 'mysql2/promise';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { readStore, writeStore } from '../../../src/lexicon/store/store.ts';
import { folderWith } from '../../cli/command.js';
import { certificateIn, startMariaDb } from './mariadb.js';

let server;
let databases = 0;
beforeAll(async () => {
  server = await startMariaDb();
});
afterAll(() => server?.stop());

async function onServer(url, statement) {
  const connection = await createConnection(url);
  await connection.query(statement).finally(() => connection.end());
}

function inFile(file, statement) {
  const database = new Database(file);
  database.exec(statement);
  database.close();
}

async function newDatabase() {
  const name = `place${++databases}`;
  await onServer(server.url, `CREATE DATABASE ${name} CHARACTER SET latin1`);
  return `${server.url}/${name}`;
}

const lexicon = (count = 2) => ({
  hierarchy: [
    { synset: 'entity.n.01', parent: null, gloss: 'anything' },
    { synset: "men's_room.n.01", parent: 'entity.n.01', gloss: 'a "room"' },
  ],
  modules: [
    { name: 'Dry', text: '<name>Dry</name>\n' },
    { name: "men's_room_01", text: "<name>men's_room_01</name>\n" },
  ],
  objects: [
    { name: 'zorblax', synset: null, confidence: 0, modules: [] },
    ...Array.from({ length: count }, (_, i) => {
      return {
        name: `O'Neill's \\ café 🚻 ? ${i % 2}`,
        synset: "men's_room.n.01",
        confidence: 0.87,
        modules: ["men's_room_01", 'Dry'],
      };
    }),
  ],
});

describe.each([
  ['SQLite', () => folderWith().path('place.sqlite'), inFile],
  ['MySQL', newDatabase, onServer],
])('%s', (_, newTarget, execute) => {
  test('gives back what was last written', async () => {
    const target = await newTarget();
    for (const count of [1200, 1]) {
      await writeStore(target, lexicon(count));
      expect(await readStore(target)).toEqual(lexicon(count));
    }
  });

  test('keeps the earlier lexicon whole when writing fails part of the way', async () => {
    const target = await newTarget();
    await writeStore(target, lexicon());
    await expect(writeStore(target, { ...lexicon(5), modules: [] })).rejects.toThrow('missing module');
    expect(await readStore(target)).toEqual(lexicon());
  });

  test('gives a scenario its kinds', async () => {
    const database = await newTarget();
    const world = { lexicon: { database }, walkable: { rect: [0, 0, 9, 9] }, objects: [{ name: 'stand', at: [1, 1] }] };
    const answers = JSON.stringify({ format: 1, answers: { stand: 'bench.n.01' } });
    const folder = folderWith({
      'names.txt': 'stand',
      'names.answers.json': answers,
      'park.json': JSON.stringify(world),
    });
    folder.json('lexicon', 'names.txt', '--database', database);
    expect(folder.json('check', 'park.json').objects[0].services).toContain('sit');
  });

  test('replaces edited rows only when forced', async () => {
    const target = await newTarget();
    await writeStore(target, lexicon());
    await execute(target, "UPDATE lexicon_objects SET name = 'mine' WHERE id = 1");
    await expect(writeStore(target, lexicon())).rejects.toThrow('have been edited');
    expect((await readStore(target)).objects[0].name).toBe('mine');
    await writeStore(target, lexicon(), { force: true });
    expect(await readStore(target)).toEqual(lexicon());
  });

  test('leaves other tables alone, and refuses a newer format', async () => {
    const target = await newTarget();
    await execute(target, 'CREATE TABLE objects (id INTEGER)');
    await expect(readStore(target)).rejects.toThrow('holds no lexicon');
    await writeStore(target, lexicon());
    await execute(target, 'INSERT INTO objects VALUES (1)');
    await execute(target, 'UPDATE lexicon_format SET version = 2');
    await expect(readStore(target)).rejects.toThrow('update it to read');
    await expect(writeStore(target, lexicon(), { force: true })).rejects.toThrow('update it to read');
  });
});

test('reading makes no file, and writing spoils none', async () => {
  const folder = folderWith({ 'notes.txt': 'my notes, '.repeat(50) });
  await expect(readStore(folder.path('lost.sqlite'))).rejects.toThrow('there is no file');
  expect(existsSync(folder.path('lost.sqlite'))).toBe(false);
  await expect(writeStore(folder.path('notes.txt'), lexicon())).rejects.toThrow('not an SQLite database');
  expect(folder.read('notes.txt')).toBe('my notes, '.repeat(50));
});

test('the command stores by URL, and never shows the password', async () => {
  const [folder, url] = [folderWith({ 'hall.txt': 'bench\nsofa' }), await newDatabase()];
  const printed = folder.run('lexicon', 'hall.txt', '--database', url);
  expect((await readStore(url)).objects.map(({ synset }) => synset)).toEqual(['bench.n.01', 'sofa.n.01']);
  const { status, stderr } = folder.attempt('lexicon', 'hall.txt', '--database', url.replace('open', 'shut'));
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining('Access denied') });
  expect(printed + stderr).not.toContain('sesame');
});

test('the tables that version 1 stored in MariaDB hold what its SQLite file does, and can be stored over', async () => {
  const stored = (name) => fileURLToPath(new URL(`../../stored/1/lexicon/${name}`, import.meta.url));
  const url = await newDatabase();
  await onServer({ uri: url, multipleStatements: true }, readFileSync(stored('names.mysql.sql'), 'utf8'));
  const inSqlite = folderWith({ 'a.sqlite': readFileSync(stored('names.sqlite')) }).path('a.sqlite');
  expect(await readStore(url)).toEqual(await readStore(inSqlite));
  await writeStore(url, lexicon());
  expect(await readStore(url)).toEqual(lexicon());
});

test('a row of an SQLite file that was typed in another encoding is refused', async () => {
  const file = folderWith().path('place.sqlite');
  await writeStore(file, lexicon());
  inFile(file, "UPDATE lexicon_objects SET name = cast(x'436166e9' as text)");
  await expect(readStore(file)).rejects.toThrow(/not UTF-8/);
  await writeStore(file, lexicon(), { force: true });
  expect(await readStore(file)).toEqual(lexicon());
});

test('an SQLite file with a bad byte in its schema is refused', async () => {
  const file = folderWith().path('place.sqlite');
  await writeStore(file, lexicon());
  writeFileSync(file, readFileSync(file, 'latin1').replace('"confidence" ', '"confidence"\xff'), 'latin1');
  await expect(readStore(file)).rejects.toThrow(/is damaged/);
});

describe('the parameters of a MySQL URL', () => {
  test('TLS is used where it is offered, and verified as ssl-mode says', async () => {
    const secure = await startMariaDb({ tls: true });
    onTestFinished(() => secure.stop());
    await onServer(secure.url, 'CREATE DATABASE place');
    await onServer(secure.url, "ALTER USER 'author'@'127.0.0.1' REQUIRE SSL");
    const write = (query, host = '127.0.0.1') =>
      writeStore(`${secure.url.replace('127.0.0.1', host)}/place${query}`, lexicon());
    await write('');
    await write('?ssl-mode=REQUIRED');
    await write(`?ssl-ca=${secure.cert}`);
    await write(`?sslMode=verify_identity&ssl-ca=${secure.cert}`, 'localhost');
    await expect(write('?ssl-mode=DISABLED')).rejects.toThrow('Access denied');
    await expect(write('?ssl-mode=VERIFY_CA')).rejects.toThrow('certificate');
    await expect(write(`?ssl-ca=${certificateIn(folderWith().root).cert}`)).rejects.toThrow('certificate');
  });

  test.each([
    ['ssl-mode=REQUIRED', 'does not support secure connection'],
    ['ssl-mode=REQUIRD', 'did you mean "REQUIRED"'],
    ['useSSL=true', '"useSSL" would have no effect'],
    ['ssl-mode=REQUIRED&ssl-mode=DISABLED', 'given twice'],
    ['ssl-mode=REQUIRED&ssl-ca=ca.pem', 'only with ssl-mode=VERIFY_CA'],
    ['ssl-mode=VERIFY_IDENTITY', 'the name of the host'],
  ])('with %s, nothing is stored on a server that has no TLS', async (query, cause) => {
    const url = await newDatabase();
    await expect(writeStore(`${url}?${query}`, lexicon())).rejects.toThrow(cause);
    await expect(readStore(url)).rejects.toThrow('lexicon');
  });
});

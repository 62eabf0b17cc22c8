// Opens an SQLite file or a MySQL server. Each driver loads only when it is needed.
import { isUtf8 } from 'node:buffer';
import { existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { Kysely, MysqlDialect, SqliteDialect, type MysqlPool, type SqliteDatabase } from 'kysely';
import { InputError, refuse } from '../../engine/core/input/input-error.ts';
import type { Reason } from '../../engine/core/input/causes.ts';
import { openMysql } from './mysql.ts';
import type { Dialect, Tables } from './tables.ts';

const URL_START = /^[a-z][a-z\d+]+:\/\//i;
const DAMAGED = 'this SQLite database is damaged';
const WAIT_FOR_LOCK_MS = 10_000;

/** A target as it may be shown: without a password or a query, which may hold one. */
export const shownTarget = (target: string): string =>
  URL_START.test(target) ? target.replace(/(\/\/[^:/]*):.*@/, '$1@').replace(/\?.*/, '') : target;

export function refuseStore(target: string, reason: Reason): never {
  refuse({ file: shownTarget(target) }, reason);
}

async function mysqlDialect(target: string): Promise<MysqlDialect> {
  const pool = await openMysql(target, (message) => refuseStore(target, message));
  return new MysqlDialect({ pool: pool as unknown as MysqlPool });
}

async function openSqlite(file: string, mayCreate: boolean): Promise<SqliteDialect> {
  if (file === '' || file === ':memory:') refuseStore(file, 'expected the name of an SQLite file');
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory()) refuseStore(file, `"${file}" is a folder, not a file`);
  if (mayCreate) mkdirSync(dirname(file), { recursive: true });
  else if (!existsSync(file)) refuseStore(file, `there is no file "${file}"`);
  const { default: Database } = await import('libsql');
  const database = new Database(file);
  database.exec(`PRAGMA busy_timeout = ${WAIT_FOR_LOCK_MS}`);
  // The driver ends the process on a column whose declaration is not UTF-8, so that is fetched as bytes first.
  const schema = database.prepare("SELECT CAST(sql AS BLOB) FROM sqlite_master WHERE name GLOB 'lexicon_*'").raw();
  if ((schema.all() as [Buffer | null][]).some(([bytes]) => bytes && !isUtf8(bytes))) {
    database.close();
    refuseStore(file, DAMAGED);
  }
  return new SqliteDialect({ database: database as unknown as SqliteDatabase });
}

export async function withDatabase<T>(
  target: string,
  { mayCreate }: { mayCreate: boolean },
  use: (database: Kysely<Tables>, dialect: Dialect) => Promise<T>,
): Promise<T> {
  const isUrl = URL_START.test(target);
  const isNew = !isUrl && mayCreate && !existsSync(target);
  let database: Kysely<Tables> | undefined;
  try {
    database = new Kysely<Tables>({ dialect: await (isUrl ? mysqlDialect(target) : openSqlite(target, mayCreate)) });
    return await use(database, isUrl ? 'mysql' : 'sqlite');
  } catch (error) {
    const { code, message, path } = error as NodeJS.ErrnoException;
    if (error instanceof InputError || path !== undefined) throw error;
    if (code === 'SQLITE_NOTADB') refuseStore(target, 'this is not an SQLite database');
    if (code === 'SQLITE_CORRUPT') refuseStore(target, DAMAGED);
    throw new Error(`cannot use the database ${shownTarget(target)}: ${message || code}`, { cause: error });
  } finally {
    await database?.destroy();
    // A full disk leaves a new file empty.
    if (isNew && existsSync(target) && statSync(target).size === 0) rmSync(target);
  }
}

// Keeps a hierarchy, its modules and the links from objects to them in SQL. Node only.
import { isUtf8 } from 'node:buffer';
import { createHash } from 'node:crypto';
import { sql, type Insertable, type Kysely } from 'kysely';
import { laterFormat } from '../../engine/core/input/causes.ts';
import { addTo } from '../../engine/core/numeric/maps.ts';
import { refuseStore, withDatabase } from './connection.ts';
import { createTables, FORMAT, type Dialect, type Tables } from './tables.ts';

export interface StoredLexicon {
  /** Parents first. */
  hierarchy: { synset: string; parent: string | null; gloss: string }[];
  /** `text` is in the `.mod` form. */
  modules: { name: string; text: string }[];
  /** `modules` are names from the list above. */
  objects: { name: string; synset: string | null; confidence: number; modules: string[] }[];
}

const ROWS_AT_ONCE = 500;
/** Rows that refer to others go first. */
const EMPTYING_ORDER = [
  'lexicon_format',
  'lexicon_object_modules',
  'lexicon_objects',
  'lexicon_modules',
  'lexicon_hierarchy',
] as const;

const checksumOf = (lexicon: StoredLexicon): string =>
  createHash('sha256').update(JSON.stringify(lexicon)).digest('hex');

async function formatOf(database: Kysely<Tables>, target: string): Promise<{ version: number } | undefined> {
  const format = await database.selectFrom('lexicon_format').select('version').executeTakeFirst();
  if (format && format.version > FORMAT) refuseStore(target, laterFormat(FORMAT));
  return format;
}

async function hasTables(database: Kysely<Tables>): Promise<boolean> {
  return database
    .selectFrom('lexicon_format')
    .select('version')
    .execute()
    .then(
      () => true,
      (error: NodeJS.ErrnoException) => {
        if (error.code === 'ER_NO_SUCH_TABLE' || error.message.includes('no such table')) return false;
        throw error;
      },
    );
}

/** The driver of SQLite ends the process if it is given text that is not UTF-8, so this looks at the bytes first. */
async function isReadable(database: Kysely<Tables>, dialect: Dialect): Promise<boolean> {
  if (dialect !== 'sqlite') return true;
  const { rows } = await sql<{ bytes: ArrayBuffer | null }>`
    select cast(concat(id, synset, parent_id, gloss) as blob) as bytes from lexicon_hierarchy
    union all select cast(concat(name, text) as blob) from lexicon_modules
    union all select cast(concat(id, name, synset, confidence) as blob) from lexicon_objects
    union all select cast(object_id as blob) from lexicon_object_modules`.execute(database);
  return rows.every(({ bytes }) => !bytes || isUtf8(bytes));
}

async function readRows(database: Kysely<Tables>): Promise<StoredLexicon> {
  const nodes = await database
    .selectFrom('lexicon_hierarchy')
    .select(['id', 'synset', 'parent_id', 'gloss'])
    .orderBy('id')
    .execute();
  const modules = await database.selectFrom('lexicon_modules').select(['name', 'text']).orderBy('id').execute();
  const objects = await database
    .selectFrom('lexicon_objects')
    .select(['id', 'name', 'synset', 'confidence'])
    .orderBy('id')
    .execute();
  const links = await database
    .selectFrom('lexicon_object_modules')
    .innerJoin('lexicon_modules', 'lexicon_modules.id', 'module_id')
    .select(['object_id', 'name'])
    .orderBy('object_id')
    .orderBy('position')
    .execute();
  const synsets = new Map<number | null, string>(nodes.map(({ id, synset }) => [id, synset]));
  const linked = new Map<number, string[]>();
  for (const { object_id, name } of links) addTo(linked, object_id, name);
  return {
    hierarchy: nodes.map(({ synset, parent_id, gloss }) => ({ synset, parent: synsets.get(parent_id) ?? null, gloss })),
    modules: modules.map(({ name, text }) => ({ name, text })),
    objects: objects.map(({ id, name, synset, confidence }) => ({
      name,
      synset,
      confidence,
      modules: linked.get(id) ?? [],
    })),
  };
}

async function isEdited(database: Kysely<Tables>, dialect: Dialect): Promise<boolean> {
  if (!(await isReadable(database, dialect))) return true;
  const checksum = checksumOf(await readRows(database));
  return !(await database
    .selectFrom('lexicon_format')
    .select('version')
    .where('checksum', '=', checksum)
    .executeTakeFirst());
}

async function insertRows(database: Kysely<Tables>, { hierarchy, modules, objects }: StoredLexicon): Promise<void> {
  async function insert<Name extends keyof Tables>(table: Name, rows: Insertable<Tables[Name]>[]): Promise<void> {
    for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
      await database
        .insertInto(table)
        .values(rows.slice(start, start + ROWS_AT_ONCE) as never)
        .execute();
    }
  }
  const nodeIds = new Map<string | null, number>(hierarchy.map(({ synset }, i) => [synset, i + 1]));
  const moduleIds = new Map(modules.map(({ name }, i) => [name, i + 1]));
  await insert(
    'lexicon_hierarchy',
    hierarchy.map(({ synset, parent, gloss }, i) => ({
      id: i + 1,
      synset,
      parent_id: nodeIds.get(parent) ?? null,
      gloss,
    })),
  );
  await insert(
    'lexicon_modules',
    modules.map(({ name, text }, i) => ({ id: i + 1, name, text })),
  );
  await insert(
    'lexicon_objects',
    objects.map(({ name, synset, confidence }, i) => ({ id: i + 1, name, synset, confidence })),
  );
  const links = objects.flatMap((object, i) =>
    object.modules.map((name, position) => {
      if (!moduleIds.has(name)) throw new RangeError(`"${object.name}" links to the missing module "${name}"`);
      return { object_id: i + 1, position, module_id: moduleIds.get(name)! };
    }),
  );
  await insert('lexicon_object_modules', links);
}

/**
 * Replaces the lexicon in an SQLite file or at a `mysql://` URL, wholly or not at all. Other tables are left alone.
 * Rows that have been edited since they were written are replaced only with `force`.
 */
export function writeStore(target: string, lexicon: StoredLexicon, { force = false } = {}): Promise<void> {
  return withDatabase(target, { mayCreate: true }, async (database, dialect) => {
    // MySQL commits on making a table, so that comes before the transaction.
    if (!(await hasTables(database)) || !(await formatOf(database, target))) await createTables(database, dialect);
    await database.transaction().execute(async (transaction) => {
      // Writing first takes the lock, so that two writers go in turn.
      await transaction
        .updateTable('lexicon_format')
        .set((row) => ({ version: row.ref('version') }))
        .execute();
      const format = await formatOf(transaction, target);
      if (format && !force && (await isEdited(transaction, dialect))) {
        refuseStore(
          target,
          'its rows have been edited since they were written: store elsewhere, or replace them with --force',
        );
      }
      for (const table of EMPTYING_ORDER) await transaction.deleteFrom(table).execute();
      await insertRows(transaction, lexicon);
      const checksum = checksumOf(await readRows(transaction));
      await transaction.insertInto('lexicon_format').values({ version: FORMAT, checksum }).execute();
    });
  });
}

export function readStore(target: string): Promise<StoredLexicon> {
  return withDatabase(target, { mayCreate: false }, async (database, dialect) => {
    if (!(await hasTables(database)) || !(await formatOf(database, target))) {
      refuseStore(target, 'this database holds no lexicon: write one with "throngway lexicon FILE --database"');
    }
    if (!(await isReadable(database, dialect))) refuseStore(target, 'one of its rows is not UTF-8 text');
    return database.transaction().execute(readRows);
  });
}

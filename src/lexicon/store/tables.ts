// The tables of a stored lexicon. Their names share a prefix, as they may stand in a database of the user's own.
import { sql, type CreateTableBuilder, type Kysely } from 'kysely';

export const FORMAT = 1;

export interface Tables {
  /** One row. `checksum` is that of the other tables as they were written. */
  lexicon_format: { version: number; checksum: string };
  lexicon_hierarchy: { id: number; synset: string; parent_id: number | null; gloss: string };
  lexicon_modules: { id: number; name: string; text: string };
  lexicon_objects: { id: number; name: string; synset: string | null; confidence: number };
  lexicon_object_modules: { object_id: number; position: number; module_id: number };
}

export type Dialect = 'sqlite' | 'mysql';

export async function createTables(database: Kysely<Tables>, dialect: Dialect): Promise<void> {
  const table = (name: keyof Tables): CreateTableBuilder<string, string> => {
    const builder = database.schema.createTable(name).ifNotExists();
    return dialect === 'mysql' ? builder.modifyEnd(sql`engine = InnoDB character set utf8mb4`) : builder;
  };
  const withId = (name: keyof Tables): CreateTableBuilder<string, string> =>
    table(name).addColumn('id', 'integer', (column) => column.primaryKey());
  const tables = [
    table('lexicon_format')
      .addColumn('version', 'integer', (column) => column.primaryKey())
      .addColumn('checksum', 'varchar(64)', (column) => column.notNull()),
    withId('lexicon_hierarchy')
      .addColumn('synset', 'varchar(100)', (column) => column.notNull().unique())
      .addColumn('parent_id', 'integer')
      .addColumn('gloss', 'text', (column) => column.notNull()),
    withId('lexicon_modules')
      .addColumn('name', 'text', (column) => column.notNull())
      .addColumn('text', dialect === 'mysql' ? sql`longtext` : 'text', (column) => column.notNull()),
    withId('lexicon_objects')
      .addColumn('name', 'text', (column) => column.notNull())
      .addColumn('synset', 'varchar(100)')
      .addColumn('confidence', 'double precision', (column) => column.notNull()),
    table('lexicon_object_modules')
      .addColumn('object_id', 'integer', (column) => column.notNull())
      .addColumn('position', 'integer', (column) => column.notNull())
      .addColumn('module_id', 'integer', (column) => column.notNull())
      .addPrimaryKeyConstraint('lexicon_link', ['object_id', 'position'])
      .addForeignKeyConstraint('lexicon_link_object', ['object_id'], 'lexicon_objects', ['id'])
      .addForeignKeyConstraint('lexicon_link_module', ['module_id'], 'lexicon_modules', ['id']),
  ];
  for (const each of tables) await each.execute();
}

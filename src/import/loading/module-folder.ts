// A folder of `.mod` files, with a record of how each was generated, which tells the author's edits apart.
import { join } from 'pathe';
import * as z from 'zod/mini';
import { fields, format, named } from '../../engine/core/input/fields.ts';
import { nameKey } from '../../engine/core/input/names.ts';
import { parse } from '../../engine/core/input/parse.ts';
import { parseModule } from '../../lexicon/meaning/mod-form.ts';
import type { KeptModule } from '../../lexicon/meaning/module-set.ts';
import type { Files } from './files.ts';
import { readTree } from './references.ts';
import { readSource, refuseAt, startOf } from './source.ts';
import { locating, plainData } from './tree.ts';

export const RECORD = '.generated.json';

const recordSchema = fields({ format, modules: named(z.string()) });

export interface FiledModule extends KeptModule {
  text: string;
}

/** In the order of their names, without the hidden files that editors and other systems leave. */
export function filesIn(files: Files, folder: string, extension: string): string[] {
  if (files.stat(folder)?.type !== 'folder') refuseAt(startOf(folder), `there is no folder "${folder}"`);
  return files
    .list(folder)
    .filter((name) => !name.startsWith('.') && name.toLowerCase().endsWith(extension))
    .sort()
    .map((name) => join(folder, name))
    .filter((file) => files.stat(file)?.type === 'file');
}

/** Each module's text as generated, by name key. Without the record, every file counts as the author's. */
export async function readRecord(files: Files, folder: string): Promise<Map<string, string>> {
  if (!files.stat(join(folder, RECORD))) return new Map();
  const tree = readTree(files, join(folder, RECORD));
  const { modules } = await locating(tree, () => parse(recordSchema, plainData(tree)));
  return new Map(Object.entries(modules));
}

export function filed(text: string, file: string, record: Map<string, string>): FiledModule {
  const written = parseModule(text, file);
  const original = record.get(nameKey(written.module.name));
  const generated = original === text ? written.module : original && parseModule(original, RECORD).module;
  return { ...written, text, generated: generated || undefined };
}

export function readFiled(files: Files, folder: string, record: Map<string, string>): FiledModule[] {
  return filesIn(files, folder, '.mod').map((file) => filed(readSource(files, file).text, file, record));
}

export const readModuleFolder = async (files: Files, folder: string): Promise<KeptModule[]> =>
  readFiled(files, folder, await readRecord(files, folder));

// A folder of `.mod` files, with a record of how each was generated, which tells the author's edits apart.
import { existsSync, mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { writeWhole } from '../../disk/write-whole.ts';
import { fields, format, named } from '../../engine/core/input/fields.ts';
import { nameKey } from '../../engine/core/input/names.ts';
import { parse } from '../../engine/core/input/parse.ts';
import { parseModule, writeModule } from '../../lexicon/meaning/mod-form.ts';
import { ModuleSet, type KeptModule } from '../../lexicon/meaning/module-set.ts';
import type { SemanticModule } from '../../lexicon/meaning/module.ts';
import { refuseAt as refuseInFile } from '../../text/xml.ts';
import { readTree } from './references.ts';
import { readSource, refuseAt, startOf } from './source.ts';
import { locating, plainData } from './tree.ts';

const RECORD = '.generated.json';

const recordSchema = fields({ format, modules: named(z.string()) });

interface FiledModule extends KeptModule {
  text: string;
}

/** In the order of their names, without the hidden files that editors and other systems leave. */
export function filesIn(folder: string, extension: string): string[] {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    refuseAt(startOf(folder), `there is no folder "${folder}"`);
  return readdirSync(folder)
    .filter((name) => !name.startsWith('.') && name.toLowerCase().endsWith(extension))
    .sort()
    .map((name) => join(folder, name))
    .filter((file) => statSync(file, { throwIfNoEntry: false })?.isFile());
}

/** Each module's text as generated, by name key. Without the record, every file counts as the author's. */
async function readRecord(folder: string): Promise<Map<string, string>> {
  if (!existsSync(join(folder, RECORD))) return new Map();
  const tree = readTree(join(folder, RECORD));
  const { modules } = await locating(tree, () => parse(recordSchema, plainData(tree)));
  return new Map(Object.entries(modules));
}

function filed(text: string, file: string, record: Map<string, string>): FiledModule {
  const written = parseModule(text, file);
  const original = record.get(nameKey(written.module.name));
  const generated = original === text ? written.module : original && parseModule(original, RECORD).module;
  return { ...written, text, generated: generated || undefined };
}

function readFiles(folder: string, record: Map<string, string>): FiledModule[] {
  return filesIn(folder, '.mod').map((file) => filed(readSource(file).text, file, record));
}

export const readModuleFolder = async (folder: string): Promise<KeptModule[]> =>
  readFiles(folder, await readRecord(folder));

/**
 * Writes the generated modules, but leaves every file that the author has written or changed.
 * Gives all the folder's modules as they then stand, and the names of the generated ones that were left.
 */
export async function keepModules(
  folder: string,
  generated: readonly SemanticModule[],
): Promise<{ modules: SemanticModule[]; edited: string[] }> {
  if (existsSync(folder) && !statSync(folder).isDirectory()) refuseAt(startOf(folder), `"${folder}" is not a folder`);
  mkdirSync(folder, { recursive: true });
  const record = await readRecord(folder);
  const before = readFiles(folder, record);
  const byName = new Map(before.map((entry) => [nameKey(entry.module.name), entry]));
  const byFile = new Map(before.map((entry) => [nameKey(entry.position.file), entry]));
  const [edited, fresh] = [[] as string[], new Map<FiledModule | string, FiledModule>()];
  for (const module of generated) {
    const [key, text] = [nameKey(module.name), writeModule(module)];
    const old = byName.get(key);
    const file = old?.position.file ?? join(folder, `${module.name}.mod`);
    const squatter = old ? undefined : byFile.get(nameKey(file));
    if (squatter)
      refuseInFile(squatter.position, `this file is needed for the module "${module.name}": rename the file`);
    if (old && old.text !== text && old.text !== record.get(key)) edited.push(module.name);
    else fresh.set(old ?? key, filed(text, file, record.set(key, text)));
  }
  const set = new ModuleSet([...before.filter((entry) => !fresh.has(entry)), ...fresh.values()]);
  for (const [old, { text, position }] of fresh)
    if (typeof old === 'string' || old.text !== text) writeWhole(position.file, text, { fsync: false });
  writeWhole(join(folder, RECORD), `${JSON.stringify({ format: 1, modules: Object.fromEntries(record) }, null, 1)}\n`);
  return { modules: set.names.map((name) => set.get(name)!), edited };
}

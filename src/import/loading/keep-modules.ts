// Writing a folder of `.mod` files.
import { mkdirSync } from 'node:fs';
import { join } from 'pathe';
import { writeWhole } from '../../disk/write-whole.ts';
import { nameKey } from '../../engine/core/input/names.ts';
import { writeModule } from '../../lexicon/meaning/mod-form.ts';
import { ModuleSet } from '../../lexicon/meaning/module-set.ts';
import type { SemanticModule } from '../../lexicon/meaning/module.ts';
import { refuseAt as refuseInFile } from '../../text/xml.ts';
import { disk } from './disk.ts';
import { filed, readFiled, readRecord, RECORD, type FiledModule } from './module-folder.ts';
import { refuseAt, startOf } from './source.ts';

/**
 * Writes the generated modules, but leaves every file that the author has written or changed.
 * Gives all the folder's modules as they then stand, and the names of the generated ones that were left.
 */
export async function keepModules(
  folder: string,
  generated: readonly SemanticModule[],
): Promise<{ modules: SemanticModule[]; edited: string[] }> {
  if ((disk.stat(folder)?.type ?? 'folder') !== 'folder') refuseAt(startOf(folder), `"${folder}" is not a folder`);
  mkdirSync(folder, { recursive: true });
  const record = await readRecord(disk, folder);
  const before = readFiled(disk, folder, record);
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

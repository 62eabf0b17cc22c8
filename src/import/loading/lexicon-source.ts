// The lexicon among the files: WordNet, PropBank, and what a world's `lexicon` key names.
import { fields, name, optional } from '../../engine/core/input/fields.ts';
import { InputError, refuse } from '../../engine/core/input/input-error.ts';
import { nameKey } from '../../engine/core/input/names.ts';
import { parse } from '../../engine/core/input/parse.ts';
import { KindMaker } from '../../lexicon/meaning/inferred-kinds.ts';
import { Meanings } from '../../lexicon/meaning/meanings.ts';
import { parseModule } from '../../lexicon/meaning/mod-form.ts';
import { ModuleSet, type KeptModule } from '../../lexicon/meaning/module-set.ts';
import type { Lexicon } from '../../lexicon/meaning/resolver.ts';
import type { StoredLexicon } from '../../lexicon/store/store.ts';
import { readAnswers } from './answers-file.ts';
import type { Files } from './files.ts';
import { filesIn, readModuleFolder } from './module-folder.ts';
import { fileNamedBy } from './references.ts';
import { readSource, refuseAt, startOf } from './source.ts';
import { entryOf, locating, plainData, type Tree } from './tree.ts';
import { wordNetIn } from './wordnet.ts';

const NO_DATABASE = 'a database cannot be read from here: open the copy that `throngway check --out FILE` writes';

const keys = fields({ modules: optional(name), database: optional(name), verbnet: optional(name) });

/** `verbnet` is a folder of VerbNet's XML files. */
export async function openMeanings(files: Files, verbnet?: string): Promise<Meanings> {
  const classes = verbnet === undefined ? [] : filesIn(files, verbnet, '.xml');
  if (verbnet !== undefined && classes.length === 0)
    refuseAt(startOf(verbnet), 'this folder has no VerbNet classes, such as eat-39.1.xml');
  return new Meanings(await wordNetIn(files), {
    propbank: files.installed?.('nlptoolkit-propbank/english-propbank.xml'),
    verbnet: classes.map((file) => readSource(files, file)),
  });
}

/** A fault of a folder or database as a whole is reported where the world names it. */
async function opening<T>(named: Tree, open: (target: string) => T | Promise<T>): Promise<T> {
  const written = String(named.content).trim();
  const target = /^\w{2,}:\/\//.test(written) ? written : fileNamedBy(named);
  try {
    return await open(target);
  } catch (error) {
    const [problem] = error instanceof InputError ? error.problems : [];
    if (problem && !/\.(mod|xml|json)$/i.test(problem.file ?? '')) refuseAt(named, problem);
    throw error;
  }
}

/** A stored module already has its ancestors' edits, so it hands down none of its own. */
function storedModule({ name, text }: StoredLexicon['modules'][number]): KeptModule {
  const written = parseModule(text, `${name}.mod in the database`);
  return { ...written, generated: written.module };
}

/** `source` is a world's `lexicon`. Answers are looked for beside each of the `namers`, and the later ones win. */
export async function openLexicon(files: Files, source: Tree | undefined, namers: string[]): Promise<Lexicon> {
  const given = source ? await locating(source, () => parse(keys, plainData(source))) : {};
  const [folder, database, verbnet] = (['modules', 'database', 'verbnet'] as const).map((key) => {
    return key in given ? entryOf(source, key) : undefined;
  });
  const meanings = verbnet ? await opening(verbnet, (path) => openMeanings(files, path)) : await openMeanings(files);
  const filed = folder ? await opening(folder, (path) => readModuleFolder(files, path)) : [];
  const stored = database && (await opening(database, (target) => files.database?.(target) ?? refuse([], NO_DATABASE)));
  const inFolder = new Set(filed.map(({ module }) => nameKey(module.name)));
  const others = stored?.modules.filter((module) => !inFolder.has(nameKey(module.name))).map(storedModule) ?? [];
  const answers = await Promise.all(namers.map((namer) => readAnswers(files, namer)));
  return {
    maker: new KindMaker(meanings, new ModuleSet([...filed, ...others])),
    objects: stored?.objects ?? [],
    answers: new Map(answers.flatMap((some) => [...some])),
  };
}

// A list of names into senses, modules, a drawing and a database.
import { join, parse } from 'node:path';
import { nameKey } from '../engine/core/input/names.ts';
import { disk } from '../import/loading/disk.ts';
import { writeModule } from '../lexicon/meaning/mod-form.ts';
import { moduleName, type SemanticModule } from '../lexicon/meaning/module.ts';
import { senseOfName, type NameSense } from '../lexicon/name-sense.ts';
import { questionOf, withAnswers } from '../lexicon/words/answers.ts';
import { hierarchyOf, type HierarchyNode } from '../lexicon/words/hierarchy.ts';
import { installedWordNet } from '../lexicon/words/installed-wordnet.ts';
import { pickSenses, type PickedSense } from '../lexicon/words/senses.ts';
import { answersFileOf, readAnswers } from '../import/loading/answers-file.ts';
import { openMeanings } from '../import/loading/lexicon-source.ts';
import { keepModules } from '../import/loading/keep-modules.ts';
import { readNameList } from '../import/loading/name-list.ts';
import { keepAnswer } from '../import/loading/keep-answer.ts';
import { addTo } from '../engine/core/numeric/maps.ts';
import { listed } from '../import/plans/brief.ts';
import type { Synset } from '../lexicon/words/wordnet.ts';
import { printable } from '../report/wording.ts';
import { drawHierarchy } from './lexicon-drawing.ts';

/** The doubtful names of a list, each once, and the means to settle them. */
export interface Questions {
  doubts: PickedSense[];
  /** The sense with a name such as `bench.n.01`, and the senses of a word. */
  synset(name: string): Synset | undefined;
  lookUp(word: string): PickedSense;
  /** Saves an answer at once, in `answersFile`. With null, the name has no sense. */
  answer(doubt: PickedSense, synset: Synset | null): void;
  answersFile: string;
}

export interface NamesOptions {
  draw?: string;
  modules?: string;
  database?: string | true;
  verbnet?: string;
  force?: boolean;
  /** Called before anything is written, if any name is doubtful. */
  settle?(questions: Questions): Promise<void>;
}

export interface ListedSense extends PickedSense {
  line: number;
  /** An unknown name has none. */
  module?: SemanticModule;
}

export interface ReadNames {
  /** One of each for every line. `senses` are what `--json` prints. */
  findings: ListedSense[];
  senses: NameSense[];
  nodes: HierarchyNode[];
  /** By the name of a synset, the names that have it. */
  labels: Map<string, string>;
  /** With `modules`: those that were left as their author has edited them. */
  edited?: string[];
  /** With `database`: where it is, without any password. */
  stored?: string;
}

const MOST_NAMES_AT_A_NODE = 3;

/** The objects' names under each synset's name. */
function labelsOf(findings: ListedSense[]): Map<string, string> {
  const names = new Map<string, string[]>();
  for (const { name, synset, doubtful } of findings) {
    if (synset) addTo(names, synset.name, printable(doubtful ? `${name} (?)` : name));
  }
  return new Map([...names].map(([synset, all]) => [synset, listed(all, MOST_NAMES_AT_A_NODE)]));
}

/** By `nameKey`. */
type Modules = Map<string, SemanticModule>;

/** Gives the target as it may be shown. */
async function store(
  target: string,
  nodes: HierarchyNode[],
  modules: Modules,
  findings: ListedSense[],
  force?: boolean,
): Promise<string> {
  const [{ writeStore }, { shownTarget }] = await Promise.all([
    import('../lexicon/store/store.ts'),
    import('../lexicon/store/connection.ts'),
  ]);
  // A module may also mix in one of the library's, which is not stored.
  const linksOf = (module: SemanticModule): string[] =>
    [module.name, ...module.modules].flatMap((name) => modules.get(nameKey(name))?.name ?? []);
  const stored = {
    hierarchy: nodes.map((node) => ({ ...node, gloss: installedWordNet().synset(node.synset)!.gloss })),
    modules: [...modules.values()].map((module) => ({ name: module.name, text: writeModule(module) })),
    objects: findings.map(({ name, synset, confidence, module }) => {
      return { name, synset: synset?.name ?? null, confidence, modules: module ? linksOf(module) : [] };
    }),
  };
  await writeStore(target, stored, { force });
  return shownTarget(target);
}

export async function readNames(file: string, options: NamesOptions = {}): Promise<ReadNames> {
  const meanings = await openMeanings(disk, options.verbnet);
  const { wordnet } = meanings;
  const names = readNameList(disk, file, wordnet);
  const pick = async (): Promise<PickedSense[]> =>
    pickSenses(withAnswers(names, await readAnswers(disk, file)), wordnet);
  let picks = await pick();
  const doubts = new Map<string, PickedSense>();
  picks.forEach((each, i) => {
    if (each.doubtful && !doubts.has(questionOf(names[i]))) doubts.set(questionOf(names[i]), each);
  });
  if (options.settle && doubts.size > 0) {
    const questions = new Map(Array.from(doubts, ([question, doubt]) => [doubt, question]));
    await options.settle({
      doubts: [...doubts.values()],
      synset: (name) => wordnet.synset(name),
      lookUp: (name) => pickSenses([{ name }], wordnet)[0],
      answer: (doubt, synset) => keepAnswer(file, questions.get(doubt)!, synset?.name ?? null),
      answersFile: answersFileOf(file),
    });
    picks = await pick();
  }

  const nodes = hierarchyOf(
    picks.flatMap(({ synset }) => synset ?? []),
    wordnet,
  );
  const generated = nodes.map(({ synset, parent }) => meanings.moduleOf(synset, parent));
  const kept = options.modules === undefined ? undefined : await keepModules(options.modules, generated);
  const modules: Modules = new Map((kept?.modules ?? generated).map((module) => [nameKey(module.name), module]));
  const findings = picks.map((each, i): ListedSense => {
    return {
      ...each,
      line: names[i].line,
      module: each.synset ? modules.get(nameKey(moduleName(each.synset.name))) : undefined,
    };
  });

  const { draw, database, force } = options;
  const labels = labelsOf(findings);
  if (draw !== undefined) drawHierarchy(draw, nodes, labels, force);
  const target = database === true ? join(parse(file).dir, `${parse(file).name}.sqlite`) : database;
  const stored = target === undefined ? undefined : await store(target, nodes, modules, findings, force);
  const senses = findings.map((finding) => senseOfName(finding, finding.module));
  return { findings, senses, nodes, labels, edited: kept?.edited, stored };
}

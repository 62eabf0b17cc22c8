import { join, parse } from 'node:path';
import { nameKey } from '../../engine/core/input/names.ts';
import { disk } from '../../import/loading/disk.ts';
import { writeModule } from '../../lexicon/meaning/mod-form.ts';
import { moduleName, type SemanticModule } from '../../lexicon/meaning/module.ts';
import { senseOfName } from '../../lexicon/name-sense.ts';
import { withAnswers } from '../../lexicon/words/answers.ts';
import { hierarchyOf, type HierarchyNode } from '../../lexicon/words/hierarchy.ts';
import { installedWordNet } from '../../lexicon/words/installed-wordnet.ts';
import { pickSenses, type PickedSense } from '../../lexicon/words/senses.ts';
import { readAnswers } from '../../import/loading/answers-file.ts';
import { openMeanings } from '../../import/loading/lexicon-source.ts';
import { keepModules } from '../../import/loading/keep-modules.ts';
import { readNameList } from '../../import/loading/name-list.ts';
import { counted } from '../../report/wording.ts';
import { drawHierarchy } from './lexicon-drawing.ts';
import { askAboutDoubts } from './lexicon-questions.ts';
import { describeLexicon, type Finding } from './lexicon-text.ts';

interface Options {
  draw?: string;
  modules?: string;
  database?: string | true;
  verbnet?: string;
  ask: boolean;
  force?: boolean;
  json?: boolean;
}

/** By `nameKey`. */
type Modules = Map<string, SemanticModule>;

/** Gives the target as it may be shown. */
async function store(
  target: string,
  nodes: HierarchyNode[],
  modules: Modules,
  findings: Finding[],
  force?: boolean,
): Promise<string> {
  const [{ writeStore }, { shownTarget }] = await Promise.all([
    import('../../lexicon/store/store.ts'),
    import('../../lexicon/store/connection.ts'),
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

export async function lexicon(file: string, options: Options): Promise<void> {
  const meanings = await openMeanings(disk, options.verbnet);
  const { wordnet } = meanings;
  const names = readNameList(disk, file, wordnet);
  const pick = async (): Promise<PickedSense[]> =>
    pickSenses(withAnswers(names, await readAnswers(disk, file)), wordnet);
  let picks = await pick();
  const mayAsk = options.ask && !options.json && process.stdin.isTTY && process.stdout.isTTY;
  if (mayAsk && (await askAboutDoubts(file, names, picks, wordnet))) picks = await pick();

  const nodes = hierarchyOf(
    picks.flatMap(({ synset }) => synset ?? []),
    wordnet,
  );
  const generated = nodes.map(({ synset, parent }) => meanings.moduleOf(synset, parent));
  const kept = options.modules === undefined ? undefined : await keepModules(options.modules, generated);
  const modules: Modules = new Map((kept?.modules ?? generated).map((module) => [nameKey(module.name), module]));
  const findings = picks.map((each, i): Finding => {
    return {
      ...each,
      line: names[i].line,
      module: each.synset ? modules.get(nameKey(moduleName(each.synset.name))) : undefined,
    };
  });

  const written: string[] = [];
  if (kept) {
    const edits = kept.edited.length > 0 ? `, keeping your edits to ${kept.edited.join(', ')}` : '';
    written.push(`Wrote ${counted(generated.length, 'module')} to ${options.modules}${edits}`);
  }
  if (options.draw !== undefined) {
    drawHierarchy(options.draw, nodes, findings, options.force);
    written.push(`Drew the hierarchy in ${options.draw}`);
  }
  if (options.database !== undefined) {
    const target = options.database === true ? join(parse(file).dir, `${parse(file).name}.sqlite`) : options.database;
    written.push(`Stored it all in ${await store(target, nodes, modules, findings, options.force)}`);
  }
  if (options.json)
    console.log(
      JSON.stringify(
        findings.map((finding) => senseOfName(finding, finding.module)),
        null,
        2,
      ),
    );
  else console.log([...describeLexicon(file, nodes, findings), ...written].join('\n'));
}

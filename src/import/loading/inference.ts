// Writes into a file's tree the kinds and modules that the lexicon finds for it.
import { problemAt, type Path, type Problem } from '../../engine/core/input/input-error.ts';
import { nameKey } from '../../engine/core/input/names.ts';
import { Resolver, unnumbered } from '../../lexicon/meaning/resolver.ts';
import { WorldDraft, type Addition } from '../../lexicon/meaning/world-draft.ts';
import { remembering } from '../../engine/core/numeric/maps.ts';
import type { Files } from './files.ts';
import { positionOf } from './source.ts';
import { entryOf, locating, plainData, rowsOf, treeOf, type Tree } from './tree.ts';

export interface Inferences {
  inferred: Resolver['inferred'];
  /** One for each unknown name. */
  warnings: Problem[];
  /** Whether a warning is about something that the user did not write, or repeats one of those above. */
  isNoise(warning: Problem): boolean;
}

type Entries = Map<string, Tree>;

/** Follows the paths of a draft, whose first key is `world` or `events` and whose others are as they are written. */
function finderIn(scenario: Tree): (path: Path) => Tree {
  const [rowsIn, partAt] = [remembering(rowsOf), remembering((key: Path[number]) => entryOf(scenario, String(key))!)];
  const inside = (tree: Tree, step: Path[number]): Tree =>
    typeof step === 'number' ? rowsIn(tree)[step] : (tree.content as Entries).get(step)!;
  return (path) => path.slice(1).reduce(inside, partAt(path[0]));
}

/** What is added takes the place of the words that called for it. */
function add({ path, value, cause }: Addition, find: (path: Path) => Tree): void {
  (find(path.slice(0, -1)).content as Entries).set(String(path.at(-1)), treeOf(value ?? null, find(cause)));
}

/** Changes the tree of a scenario, or of a world under `world`, so that the engine can take it as it is. */
export async function resolveNames(files: Files, tree: Tree): Promise<Inferences> {
  const [world, events] = ['world', 'events'].map((key) => entryOf(tree, key));
  if (!(world?.content instanceof Map)) return { inferred: [], warnings: [], isNoise: () => false };
  const source = entryOf(world, 'lexicon');
  world.content = new Map([...world.content].filter(([, value]) => value !== source));
  const draft = new WorldDraft(plainData(world) as Record<string, unknown>, events && plainData(events));
  const [find, ownModules] = [finderIn(tree), new Set(draft.names.modules.keys())];
  const resolver = new Resolver(draft, async () => {
    const namers = new Set(draft.things.map(({ path }) => find(path).source.file));
    const { openLexicon } = await import('./lexicon-source.ts');
    return openLexicon(files, source, [...namers, world.source.file]);
  });
  if (source && source.content !== null) await resolver.lexicon();
  await locating(tree, () => resolver.resolve());
  for (const addition of draft.additions) add(addition, find);

  const warnings = resolver.unknown.map(({ name, hint, path }) => {
    const message = `the name "${name}" is unknown, so it offers nothing${hint || ': give it a kind or a plainer name'}`;
    return problemAt(positionOf(find(path)), message);
  });
  const unknown = new Set(resolver.unknown.map(({ name }) => unnumbered(name)));
  const isNoise = ({ path: [, part, name], code, data }: Problem): boolean => {
    // That nobody has cash is worth knowing, since it is why nobody buys.
    if (code === 'unset-attribute' && data.name === 'cash') return false;
    if (part === 'modules') return !ownModules.has(nameKey(String(name)));
    return code === 'inert-object' && unknown.has(unnumbered(data.name));
  };
  return { inferred: resolver.inferred, warnings, isNoise };
}

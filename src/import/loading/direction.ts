// Puts a scenario's rule files, group script and paths in their places.
import { DIRECTED_CONTROLS } from '../../engine/direction/schema.ts';
import { nameKey } from '../../engine/core/input/names.ts';
import type { Files } from './files.ts';
import { crowdsInScript } from './group-script.ts';
import type { Inferences } from './inference.ts';
import { fileNamedBy } from './references.ts';
import { readSource, refuseAt } from './source.ts';
import { entryOf, plainData, rowsOf, treeOf, type Tree } from './tree.ts';

/** A single line names a file if it is one word, or ends as a file's name does. */
const namesFile = ({ content }: Tree): boolean =>
  typeof content === 'string' && /^\S+$|^.*\.[a-z]{2,8}$/i.test(content.trim()) && !content.includes('\n');

function includeTexts(files: Files, list: Tree | undefined): void {
  for (const text of (list ? rowsOf(list) : []).filter(namesFile)) {
    const source = readSource(files, fileNamedBy(text), text);
    // The line break keeps a short text from being taken for a name when the scenario is written out and read again.
    Object.assign(text, { source, offset: 0, content: source.text.endsWith('\n') ? source.text : `${source.text}\n` });
  }
}

/** Returns whether the scenario has any direction. */
export function includeDirection(files: Files, scenario: Tree): boolean {
  const entries = scenario.content as Map<string, Tree>;
  const [rules, script, written] = ['rules', 'script', 'crowds'].map((key) => entryOf(scenario, key));
  const crowds = written && written.content !== null ? rowsOf(written) : [];
  includeTexts(files, rules);
  for (const crowd of crowds) includeTexts(files, entryOf(crowd, 'paths'));
  if (script && script.content !== null) {
    if (typeof script.content !== 'string') refuseAt(script, 'expected the name of a file with a GROUP script');
    const all = [...crowds, ...crowdsInScript(files, readSource(files, fileNamedBy(script), script))];
    for (const [key, value] of entries) if (value === script || value === written) entries.delete(key);
    entries.set('crowds', { ...(written ?? script), content: all });
  }
  const isDirected = (crowd: Tree): boolean =>
    DIRECTED_CONTROLS.includes(nameKey(String(entryOf(crowd, 'control')?.content)));
  return rules !== undefined || script !== undefined || crowds.some(isDirected);
}

/** Adds the lexicon's synonyms to a scenario's tree. For a word that has some already, the author's stand. */
export async function includeSynonyms(files: Files, scenario: Tree, { inferred }: Inferences): Promise<void> {
  const entries = scenario.content as Map<string, Tree>;
  const [{ synonymsFor }, { wordNetIn }] = await Promise.all([import('./synonyms.ts'), import('./wordnet.ts')]);
  const wordnet = await wordNetIn(files);
  if (!entryOf(scenario, 'synonyms')) entries.set('synonyms', treeOf({}, scenario));
  const [world, synonyms] = [entryOf(scenario, 'world'), entryOf(scenario, 'synonyms')!];
  if (!world || !(synonyms.content instanceof Map)) return;
  for (const [word, others] of Object.entries(synonymsFor(wordnet, plainData(world), inferred)))
    if (!entryOf(synonyms, word)) synonyms.content.set(word, treeOf(others, synonyms));
}

// The labelled lists that the lexicon is fitted on. A list is `{source, share, entries: [{name, keywords, label}]}`.
import { readFileSync } from 'node:fs';
import { randomNouns } from './random-nouns.js';

/** Each name is given twice, in its scene and alone, and counts half each time. */
export function ownLists() {
  const scenes = readFileSync(new URL('names.tsv', import.meta.url), 'utf8').split(/\r?\n\r?\n/);
  return scenes.slice(1).flatMap((scene) => {
    const entries = Array.from(scene.matchAll(/^(.+)\t(\S+)/gm), ([, name, label]) => ({ name, label }));
    return [entries, ...entries.map((entry) => [entry])].map((some) => ({
      source: 'names.tsv',
      share: 0.5,
      entries: some,
    }));
  });
}

/** From the text of Detectron2's `lvis_v1_categories.py`. The words in a name's brackets are its keywords. */
export function lvisList(text, wordnet) {
  const categories = text.matchAll(/'synset': (['"])(?<label>.*?)\1.*?'name': (['"])(?<written>.*?)\3/g);
  const entries = Array.from(categories, ({ groups: { label, written } }) => {
    const [name, keywords = ''] = written.split(/_?[()]/);
    return { name, keywords: keywords.replaceAll('_', ' '), label };
  });
  return { source: 'LVIS', share: 1, entries: entries.filter(({ label }) => wordnet.synset(label)) };
}

/** Its compounds, as assets are named: `SM_Coffee_Table_01` and `CoffeeTable_Large`. */
export function asAssets({ source, entries }) {
  const compounds = entries.filter(({ name, keywords }) => name.includes('_') && !keywords);
  const styled = compounds.map(({ name, label }, i) => {
    const words = name.split('_').map((word) => word[0].toUpperCase() + word.slice(1));
    return { name: i % 2 ? `SM_${words.join('_')}_01` : `${words.join('')}_Large`, label };
  });
  return { source: `${source} as assets`, share: 0.5, entries: styled };
}

/** Each word of the lexicon's own vocabulary, alone. */
export const vocabularyLists = (vocabulary) =>
  vocabulary.map(([name, label]) => ({ source: 'vocabulary', share: 1, entries: [{ name, label }] }));

/** Words that a person might give for a sense, other than those of its definition. */
function wordsAround(synset, wordnet) {
  const linked = wordnet.related(synset, 'hypernym', 'hyponym', 'partOf', 'topic').map(({ words }) => words[0]);
  const words = [...synset.examples, ...linked].join(' ').match(/[a-z]{4,}/gi) ?? [];
  return words.filter((word) => !synset.words[0].includes(word));
}

/** With one to three keywords from the definition, or one from around it. The seeds are not those of the tests. */
export const randomLists = (wordnet) =>
  [1, 2, 3, 0, 0].map((count, list) => ({
    source: 'random synsets',
    share: 1,
    entries: randomNouns(500, 1000 + list).flatMap(({ id, name, keywords }, i) => {
      const synset = wordnet.synset(id);
      const around = wordsAround(synset, wordnet);
      const given = count > 0 ? keywords.split(' ', count).join(' ') : around[i % around.length];
      return given ? [{ name, keywords: given, label: synset.name }] : [];
    }),
  }));

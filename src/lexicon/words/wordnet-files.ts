// Reads the text of WordNet's database files (see wndb(5) and senseidx(5)), a line at a time and on need.
import { remembering } from './remembering.ts';
import { linesStarting } from './sorted-lines.ts';
import { lemmaOf } from './wordnet.ts';
import type { PartOfSpeech, Pointer, Relation, Sense, Synset, WordNet } from './wordnet.ts';

/** Gives the text of a file such as `index.noun`. */
export type WordNetFiles = (name: string) => string;

export const FILE_ENDINGS = { n: 'noun', v: 'verb', a: 'adj', r: 'adv' } as const;
const POS_OF_KEY: Record<string, PartOfSpeech> = { 1: 'n', 2: 'v', 3: 'a', 4: 'r', 5: 'a' };

const filesOf = (pos: string, topics: string): string[] => topics.split(' ').map((topic) => `${pos}.${topic}`);
const LEXICOGRAPHER_FILES = [
  ...['adj.all', 'adj.pert', 'adv.all'],
  ...filesOf('noun', 'Tops act animal artifact attribute body cognition communication event feeling food group'),
  ...filesOf('noun', 'location motive object person phenomenon plant possession process quantity relation shape'),
  ...filesOf('noun', 'state substance time'),
  ...filesOf('verb', 'body change cognition communication competition consumption contact creation emotion motion'),
  ...filesOf('verb', 'perception possession social stative weather'),
  'adj.ppl',
];

const RELATIONS: Record<string, Relation | undefined> = {
  '@': 'hypernym',
  '~': 'hyponym',
  '@i': 'instanceOf',
  '~i': 'instance',
  '%p': 'part',
  '#p': 'partOf',
  '%s': 'substance',
  '#s': 'substanceOf',
  '%m': 'member',
  '#m': 'memberOf',
  '+': 'derivation',
  ';c': 'topic',
  ';r': 'region',
  ';u': 'usage',
  '=': 'attribute',
  '*': 'entailment',
  '>': 'cause',
  $: 'verbGroup',
  '&': 'similar',
  '\\': 'pertainsTo',
};

function readPointers(fields: string[], start: number): Pointer[] {
  const pointers: Pointer[] = [];
  for (let left = Number(fields[start]), at = start + 1; left > 0; left--, at += 4) {
    const relation = RELATIONS[fields[at]];
    const ends = parseInt(fields[at + 3], 16);
    const target = fields[at + 2].replace('s', 'a') + fields[at + 1];
    if (relation) pointers.push({ relation, target, from: (ends >> 8) - 1, to: (ends & 255) - 1 });
  }
  return pointers;
}

class FiledSynset implements Synset {
  readonly pos: PartOfSpeech;
  readonly words: string[];
  readonly gloss: string;
  readonly examples: string[];
  readonly file: string;
  readonly pointers: Pointer[];
  readonly #type: string;
  readonly #files: WordNetFiles;
  #senses?: Sense[];
  #name?: string;

  constructor(
    readonly id: string,
    line: string,
    files: WordNetFiles,
  ) {
    const bar = line.indexOf(' | ');
    const fields = line.slice(0, bar).split(' ');
    const [gloss, ...quoted] = line.slice(bar + 3).split(/[;:,] *"/);
    const wordCount = parseInt(fields[3], 16);
    this.pos = id[0] as PartOfSpeech;
    this.words = Array.from({ length: wordCount }, (_, i) => fields[4 + 2 * i].replace(/\(\w+\)$/, ''));
    this.gloss = gloss.trim();
    this.examples = quoted.map((example) => example.split('"')[0]);
    this.file = LEXICOGRAPHER_FILES[Number(fields[1])];
    this.pointers = readPointers(fields, 4 + 2 * wordCount);
    this.#type = fields[2];
    this.#files = files;
  }

  get senses(): Sense[] {
    return (this.#senses ??= this.words.map(lemmaOf).map((lemma) => {
      const [key, , number, count] = linesStarting(this.#files('index.sense'), `${lemma}%`)
        .map((line) => line.split(' '))
        .find(([key, offset]) => POS_OF_KEY[key[lemma.length + 1]] + offset === this.id)!;
      return { lemma, key, number: Number(number), count: Number(count) };
    }));
  }

  get name(): string {
    const { lemma, number } = this.senses[0];
    return (this.#name ??= `${lemma}.${this.#type}.${String(number).padStart(2, '0')}`);
  }
}

/** The files may hold only some of WordNet's lines: what they lack is passed over. */
export function wordNetOf(read: WordNetFiles): WordNet {
  const files = remembering(read);
  const byId = remembering((id: string): Synset | undefined => {
    const [line] = linesStarting(files(`data.${FILE_ENDINGS[id[0] as PartOfSpeech]}`), `${id.slice(1)} `);
    return line === undefined ? undefined : new FiledSynset(id, line, files);
  });
  const present = (ids: string[]): Synset[] => ids.flatMap((id) => byId(id) ?? []);

  function idsOf(lemma: string, pos: PartOfSpeech): string[] {
    const [line] = lemma ? linesStarting(files(`index.${FILE_ENDINGS[pos]}`), `${lemma} `) : [];
    const fields = line?.trimEnd().split(' ');
    return fields?.slice(-Number(fields[2])).map((offset) => pos + offset) ?? [];
  }

  const related = ({ pointers }: Synset, ...relations: Relation[]): Synset[] =>
    present([...new Set(pointers.filter(({ relation }) => relations.includes(relation)).map(({ target }) => target))]);
  const parents = (synset: Synset): Synset[] => related(synset, 'hypernym', 'instanceOf');

  return {
    related,
    parents,
    synsets: (lemma, pos = 'n') => present(idsOf(lemmaOf(lemma), pos)),
    synset(name) {
      if (/^[nvar]\d{8}$/.test(name)) return byId(name);
      const [, lemma, type, number] = /^(.+)\.([nvasr])\.(\d+)$/.exec(lemmaOf(name)) ?? [];
      const id = lemma && idsOf(lemma, type.replace('s', 'a') as PartOfSpeech)[Number(number) - 1];
      return id ? byId(id) : undefined;
    },
    bySenseKey(key) {
      const [line] = linesStarting(files('index.sense'), `${key.split(':').length === 3 ? `${key}::` : key} `);
      return line === undefined ? undefined : byId(POS_OF_KEY[key[key.indexOf('%') + 1]] + line.split(' ')[1]);
    },
    ancestry: remembering((synset: Synset) => {
      const found = new Set([synset]);
      for (const each of found) for (const parent of parents(each)) found.add(parent);
      return [...found];
    }),
    lemmasFrom: (prefix, pos = 'n') =>
      linesStarting(files(`index.${FILE_ENDINGS[pos]}`), prefix)
        .map((line) => line.slice(0, line.indexOf(' ')))
        .filter(Boolean),
  };
}

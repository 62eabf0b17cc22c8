// VerbNet's classes: which verb stands for a family of senses, and what kind of thing a verb takes.
import { addTo } from '../../engine/core/numeric/maps.ts';
import type { Synset, WordNet } from '../words/wordnet.ts';
import type { GlossReader } from './gloss.ts';
import { LIBRARY } from './library.generated.ts';
import { readXml, refuseAt, type XmlElement } from '../../text/xml.ts';

export interface TextFile {
  file: string;
  text: string;
}

const ACTED_ON = new Set(['patient', 'theme']);

const inside = (element: XmlElement, ...names: string[]): XmlElement[] =>
  names.reduce(
    (found, name) => found.flatMap(({ children }) => children.filter((child) => child.name === name)),
    [element],
  );

export class VerbNet {
  /** By the id of a verb's synset: "cook" for "toast". */
  private readonly families = new Map<string, string[]>();
  private readonly verbsByClass = new Map<string, string[]>();

  constructor(
    files: readonly TextFile[],
    private readonly wordnet: WordNet,
    reader: GlossReader,
  ) {
    for (const { file, text } of files) {
      const [top] = readXml(text, file).children;
      if (top.name !== 'vnclass' || !top.attributes.id)
        refuseAt(top.position, 'expected a VerbNet class: <VNCLASS ID="...">');
      this.add(top, reader.verbOf(top.attributes.id.replace(/-.*/, '')), []);
    }
  }

  /** A subclass keeps the restrictions of its class. */
  private add(verbClass: XmlElement, family: string | undefined, inherited: string[]): void {
    const roles = inside(verbClass, 'themroles', 'themrole').filter(({ attributes }) =>
      ACTED_ON.has(attributes.type?.toLowerCase()),
    );
    const required = roles
      .flatMap((role) => inside(role, 'selrestrs', 'selrestr'))
      .filter(({ attributes }) => attributes.value === '+');
    const classes = [
      ...inherited,
      ...Object.entries(LIBRARY.restrictions).flatMap(([type, classes]) =>
        required.some(({ attributes }) => attributes.type === type) ? classes : [],
      ),
    ];
    for (const { attributes } of inside(verbClass, 'members', 'member')) {
      for (const key of attributes.wn?.match(/[^\s?]+/g) ?? []) {
        const synset = this.wordnet.bySenseKey(key);
        if (synset && family && this.standsFor(family, synset)) addTo(this.families, synset.id, family);
        const sense = synset?.senses.find(({ lemma }) => lemma === attributes.name);
        // Only a verb's commonest sense, met in the tagged texts, is what the bare verb will be taken to mean.
        if (sense?.number === 1 && sense.count > 1 && synset?.file !== 'verb.stative' && synset?.file !== 'verb.change')
          for (const name of classes) addTo(this.verbsByClass, name, sense.lemma);
      }
    }
    for (const subclass of inside(verbClass, 'subclasses', 'vnsubclass')) this.add(subclass, family, classes);
  }

  /** A class is named for any one member, which says nothing of the others unless it is an everyday verb or above them. */
  private standsFor(family: string, verb: Synset): boolean {
    return (
      Object.hasOwn(LIBRARY.actions, family) || this.wordnet.ancestry(verb).some(({ words }) => words[0] === family)
    );
  }

  familiesOf(verb: Synset): string[] {
    return this.families.get(verb.id) ?? [];
  }

  verbsFor(thing: Synset): string[] {
    return this.verbsByClass.get(thing.name) ?? [];
  }
}

// How likely a sense is to be what a thing in a place is called, before any context. Scores are log odds.
import { log } from '../../engine/core/numeric/portable-math.ts';
import { LIBRARY } from '../meaning/library.generated.ts';
import { placeIn } from './spelling.ts';
import { isWithin, type Relation, type Synset, type WordNet } from './wordnet.ts';

const OF_FILE: Record<string, number | undefined> = {
  'noun.artifact': 0,
  'noun.food': 0,
  'noun.plant': -1.2,
  'noun.Tops': -1.2,
  'noun.substance': -1.8,
  'noun.object': -2,
  'noun.location': -2,
  'noun.animal': -2.2,
  'noun.communication': -2.4,
  'noun.body': -2.6,
  'noun.person': -3.4,
  'noun.possession': -2.6,
};
const ABSTRACT = -4;

/**
 * Broad classes that furnish places more often, or less, than WordNet's counts from newspapers and novels say.
 * The nearest one above a sense counts.
 */
const OF_CLASS = new Map(
  Object.entries({
    'animal.n.01': 2.2,
    'plant.n.02': 0.3,
    'furniture.n.01': 1,
    'fixture.n.01': 1.7,
    'appliance.n.02': 1.5,
    'electronic_equipment.n.01': 1,
    'kitchen_utensil.n.01': 1,
    'tableware.n.01': 1.4,
    'computer.n.01': 0.5,
    'lifting_device.n.01': 1,
    'container.n.01': 0.4,
    'public_transport.n.01': 0.8,
    'clothing.n.01': 0.4,
    'plaything.n.01': 1.2,
    'building.n.01': 0.5,
    'room.n.01': 0.5,
    'self-propelled_vehicle.n.01': 0.5,
    'bed.n.01': 1.3,
    'facility.n.01': 0.8,
    'place_of_business.n.01': 1,
    'tract.n.01': 1.5,
    'seating.n.01': -0.8,
    'padding.n.01': 0.8,
    'sheet.n.06': -0.6,
    'sign.n.02': 2.5,
    'reference_book.n.01': 1.5,
    'telecommunication.n.01': -3,
    'compound.n.02': -1,
    'fare.n.04': -2.5,
    'undergarment.n.01': -0.3,
    'produce.n.01': 1,
    'meat.n.01': -1,
    'seafood.n.01': -0.7,
    'musical_instrument.n.01': 0.6,
    'hand_tool.n.01': 0.6,
    'fastener.n.02': 0.4,
    'baked_goods.n.01': 0.5,
    'scientific_instrument.n.01': -0.8,
    'farm_machine.n.01': -0.8,
    'mechanism.n.05': -0.3,
    'playing_card.n.01': -1.5,
    'weapon.n.01': -1.2,
    'wood.n.01': -0.5,
    'system.n.01': -2.5,
    'surface.n.01': -0.5,
    'drug.n.01': -0.7,
    'alcohol.n.01': 0,
    'military_installation.n.01': -1,
    'building_complex.n.01': -2.5,
    'geological_formation.n.01': -0.7,
  }),
);

const saying = (words: string): RegExp => new RegExp(`\\b(?:${words.replaceAll(' ', '|')})s?\\b`);

/** What a definition's words say of how often one meets the thing. */
const OF_GLOSS: [RegExp, number][] = [
  // The past, and specialists' things.
  [saying('former formerly ancient medieval obsolete century centuries monk ceremonial legislative'), -1.3],
  [saying('horse stable cattle soldier military firearm gun ammunition ship sail nautical aircraft'), -0.8],
  [saying('microscope microscopic laboratory chromatography graphical mine ore grain loom machinery'), -1],
  // A figure of speech.
  [/^(?:some(?:thing)?|anything)\b|\bresembl/, -0.8],
  // Daily life.
  [saying('house household home kitchen bathroom bed window door wall floor office street'), 0.4],
  [saying('paper writing book electric electrical electricity hand handle portable vehicle car clothes child'), 0.6],
];

/** The senses that the library's rules name are the everyday ones. */
const EVERYDAY = new Set(
  [...Object.values(LIBRARY.actions), ...Object.values(LIBRARY.attachments)].flatMap(({ classes = [] }) => classes),
);

const isEveryday = ({ name }: Synset): boolean => EVERYDAY.has(name);
export const isNoThing = ({ file }: Synset): boolean => OF_FILE[file] === undefined || file === 'noun.person';

const ODDS = {
  perLogCount: 0.5,
  /** Of the sense's other words: a lift is an elevator. */
  perLogSynonymCount: 0.15,
  perLogRank: -0.6,
  firstWord: 1.1,
  /** Far down the sense's words, and never met in a text: "machine" for a car. */
  rareWord: -0.8,
  namesEveryday: 0.5,
  nearEveryday: 0.6,
  perLogKinds: 0.3,
  properName: -2,
  slang: -1.5,
  topic: -0.8,
};

/** Texts speak of a bank or a school as an institution; in a place it is the building, which takes over that standing. */
function standingOf(synset: Synset, lemma: string, wordnet: WordNet): { count: number; number: number } {
  const isPremises =
    synset.file === 'noun.artifact' && isWithin(wordnet.ancestry(synset), ['building.n.01', 'depository.n.01']);
  const housed = isPremises
    ? wordnet
        .synsets(lemma)
        .filter((other) => other.file === 'noun.group' && isWithin(wordnet.ancestry(other), ['institution.n.01']))
    : [];
  return [synset, ...housed]
    .map((each) => each.senses[placeIn(each, lemma)])
    .reduce((a, b) => (b.number < a.number ? b : a));
}

export function likelihood(synset: Synset, lemma: string, wordnet: WordNet): number {
  const place = placeIn(synset, lemma);
  const { count, number } = standingOf(synset, lemma, wordnet);
  const synonymCount = synset.senses.reduce((sum, sense, i) => sum + (i === place ? 0 : sense.count), 0);
  const links = (wanted: Relation): number => synset.pointers.filter(({ relation }) => relation === wanted).length;
  const nearestClass = wordnet.ancestry(synset).find(({ name }) => OF_CLASS.has(name));
  return (
    (OF_FILE[synset.file] ?? ABSTRACT) +
    (OF_CLASS.get(nearestClass?.name ?? '') ?? 0) +
    ODDS.perLogCount * log(1 + count) +
    ODDS.perLogSynonymCount * log(1 + synonymCount) +
    ODDS.perLogRank * log(number) +
    ODDS.perLogKinds * log(1 + links('hyponym') + links('part')) +
    (place === 0 ? ODDS.firstWord : 0) +
    (place > 1 && count === 0 ? ODDS.rareWord : 0) +
    (links('instanceOf') > 0 || /^[A-Z][a-z]/.test(synset.words[place]) ? ODDS.properName : 0) +
    // WordNet marks the plural of "trousers" with the same pointer as slang.
    (links('usage') > 0 && !wordnet.related(synset, 'usage').some(({ name }) => name === 'plural.n.01')
      ? ODDS.slang
      : 0) +
    (links('topic') > 0 ? ODDS.topic : 0) +
    (isEveryday(synset) && place === 0 ? ODDS.namesEveryday : 0) +
    ([synset, ...wordnet.parents(synset)].some(isEveryday) ? ODDS.nearEveryday : 0) +
    OF_GLOSS.reduce((sum, [words, odds]) => sum + (words.test(synset.gloss) ? odds : 0), 0)
  );
}

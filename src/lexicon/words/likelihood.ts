// How likely a sense is to be what a thing in a place is called, before any context. Scores are log odds.
import { log } from '../../numeric/portable-math.ts';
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
  'noun.person': -2.6,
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
    'fixture.n.01': 1.5,
    'appliance.n.02': 1.5,
    'electronic_equipment.n.01': 1,
    'kitchen_utensil.n.01': 1,
    'tableware.n.01': 1,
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
    'booth.n.02': 1,
    'sign.n.02': 2.5,
    'produce.n.01': 1,
    'meat.n.01': -1,
    'seafood.n.01': -0.7,
    'weapon.n.01': -0.5,
    'wood.n.01': -0.5,
    'system.n.01': -1,
    'surface.n.01': -0.5,
    'drug.n.01': -0.7,
    'alcohol.n.01': 0,
    'military_installation.n.01': -1,
    'building_complex.n.01': -2.5,
    'geological_formation.n.01': -0.7,
  }),
);

/** Definitions that set a thing in the past or in a specialist's hands. */
const OUT_OF_THE_WAY =
  /\b(?:former(?:ly)?|ancient|medieval|obsolete|horses?|stable|cattle|soldiers?|military|firearms?|guns?|microscop\w+|laboratory|chromatography|graphical)\b/;

const ODDS = {
  perLogCount: 0.45,
  /** Of the sense's other words: a lift is an elevator. */
  perLogSynonymCount: 0.15,
  perLogRank: -0.9,
  firstWord: 0.7,
  perLogKinds: 0.2,
  properName: -2,
  slang: -1.5,
  topic: -0.4,
  outOfTheWay: -0.8,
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
    (links('instanceOf') > 0 || /^[A-Z][a-z]/.test(synset.words[place]) ? ODDS.properName : 0) +
    // WordNet marks the plural of "trousers" with the same pointer as slang.
    (links('usage') > 0 && !wordnet.related(synset, 'usage').some(({ name }) => name === 'plural.n.01')
      ? ODDS.slang
      : 0) +
    (links('topic') > 0 ? ODDS.topic : 0) +
    (OUT_OF_THE_WAY.test(synset.gloss) ? ODDS.outOfTheWay : 0)
  );
}

// What tells how likely a sense is to be what a thing in a place is called, before any context.
import { log } from '../../engine/core/numeric/portable-math.ts';
import { LIBRARY } from '../meaning/library.generated.ts';
import { wordSet } from './asset-name.ts';
import { isConcrete } from './concrete.ts';
import type { Evidence } from './evidence.ts';
import { placeIn } from './spelling.ts';
import { isWithin, type Relation, type Synset, type WordNet } from './wordnet.ts';

/** WordNet's files that have a weight of their own. The rest hold abstractions. */
const FILES = wordSet('artifact food plant Tops substance object location animal communication body person possession');

/**
 * Broad classes that furnish places more often, or less, than WordNet's counts from newspapers and novels say.
 * The nearest one above a sense counts.
 */
const CLASSES = wordSet(
  'animal.n.01 plant.n.02 furniture.n.01 fixture.n.01 appliance.n.02 electronic_equipment.n.01 kitchen_utensil.n.01 ' +
    'tableware.n.01 computer.n.01 lifting_device.n.01 container.n.01 public_transport.n.01 clothing.n.01 ' +
    'plaything.n.01 building.n.01 room.n.01 self-propelled_vehicle.n.01 bed.n.01 facility.n.01 place_of_business.n.01 ' +
    'tract.n.01 seating.n.01 padding.n.01 sheet.n.06 sign.n.02 reference_book.n.01 telecommunication.n.01 ' +
    'compound.n.02 fare.n.04 undergarment.n.01 produce.n.01 meat.n.01 seafood.n.01 musical_instrument.n.01 ' +
    'hand_tool.n.01 fastener.n.02 baked_goods.n.01 scientific_instrument.n.01 farm_machine.n.01 mechanism.n.05 ' +
    'playing_card.n.01 weapon.n.01 wood.n.01 system.n.01 surface.n.01 drug.n.01 alcohol.n.01 ' +
    'military_installation.n.01 building_complex.n.01 geological_formation.n.01',
);

const saying = (words: string): RegExp => new RegExp(`\\b(?:${words.replaceAll(' ', '|')})s?\\b`);

/** What a definition's words say of how often one meets the thing. */
const GLOSSES = Object.entries({
  'gloss of the past': saying(
    'former formerly ancient medieval obsolete century centuries monk ceremonial legislative',
  ),
  'gloss of war or ships': saying(
    'horse stable cattle soldier military firearm gun ammunition ship sail nautical aircraft',
  ),
  'gloss of industry': saying(
    'microscope microscopic laboratory chromatography graphical mine ore grain loom machinery',
  ),
  'gloss of a likeness': /^(?:some(?:thing)?|anything)\b|\bresembl/,
  'gloss of buildings': saying('house household home kitchen bathroom bed window door wall floor office street'),
  'gloss of daily life': saying(
    'paper writing book electric electrical electricity hand handle portable vehicle car clothes child',
  ),
});

/** The senses that the library's rules name are the everyday ones. */
const EVERYDAY = new Set(
  [...Object.values(LIBRARY.actions), ...Object.values(LIBRARY.attachments)].flatMap(({ classes = [] }) => classes),
);

const isEveryday = ({ name }: Synset): boolean => EVERYDAY.has(name);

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

export function likelihood(synset: Synset, lemma: string, wordnet: WordNet): Evidence {
  const place = placeIn(synset, lemma);
  const { count, number } = standingOf(synset, lemma, wordnet);
  const synonymCount = synset.senses.reduce((sum, sense, i) => sum + (i === place ? 0 : sense.count), 0);
  const links = (wanted: Relation): number => synset.pointers.filter(({ relation }) => relation === wanted).length;
  const nearestClass = wordnet.ancestry(synset).find(({ name }) => CLASSES.has(name));
  const file = synset.file.slice('noun.'.length);
  const evidence: Record<string, number | boolean> = {
    [`file ${FILES.has(file) ? file : 'of abstractions'}`]: true,
    'log count': log(1 + count),
    // A lift is an elevator.
    'log count of synonyms': log(1 + synonymCount),
    'log rank': log(number),
    'first word': place === 0,
    // Far down the sense's words, and never met in a text: "machine" for a car.
    'rare word': place > 1 && count === 0,
    'proper name': links('instanceOf') > 0 || /^[A-Z][a-z]/.test(synset.words[place]),
    // WordNet marks the plural of "trousers" with the same pointer as slang.
    slang: links('usage') > 0 && !wordnet.related(synset, 'usage').some(({ name }) => name === 'plural.n.01'),
    'of a specialist topic': links('topic') > 0,
    'first word of an everyday sense': isEveryday(synset) && place === 0,
    'everyday sense or kind of one': [synset, ...wordnet.parents(synset)].some(isEveryday),
  };
  if (nearestClass) evidence[`class ${nearestClass.name}`] = true;
  if (!isConcrete(synset, wordnet)) return evidence;
  for (const [feature, words] of GLOSSES) if (words.test(synset.gloss)) evidence[feature] = true;
  return { ...evidence, concrete: true, 'log kinds and parts': log(1 + links('hyponym') + links('part')) };
}

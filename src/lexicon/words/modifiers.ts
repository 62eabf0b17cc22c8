// What the words of a name do to one another, by their broad classes.
import { wordSet } from './asset-name.ts';
import { isWithin, type Ancestry } from './wordnet.ts';

export interface ClassedWord {
  text: string;
  /** Its likeliest noun as the name of a thing, and all above that; nothing, if it is no noun. */
  classes: Ancestry;
  /** The same for its commonest noun, which it has where it describes: steel, and not a sword. */
  commonest: Ancestry;
  /** Whether it can name a material or a colour. */
  isFinish: boolean;
}

const FOOD = ['food.n.01', 'food.n.02', 'fruit.n.01'];
const VEHICLES = ['self-propelled_vehicle.n.01', 'public_transport.n.01', 'craft.n.02'];
const PREMISES = ['room.n.01', 'building.n.01', 'place_of_business.n.01', 'depository.n.01'];
const PLACES = [...PREMISES, 'tract.n.01'];
const OUTDOORS = ['facility.n.01', 'road.n.01', 'municipality.n.01'];
const FITTINGS = [
  ...['furnishing.n.02', 'fixture.n.01', 'movable_barrier.n.01', 'counter.n.01', 'seat.n.04'],
  ...['fountain.n.01', 'booth.n.02', 'bin.n.01'],
];
const FINISHES = [
  ...['color.n.01', 'wood.n.01', 'metallic_element.n.01', 'alloy.n.01', 'glass.n.01', 'plastic.n.01'],
  ...['leather.n.01', 'rock.n.01', 'rock.n.02', 'concrete.n.01', 'ceramic.n.01', 'wicker.n.01'],
];

/** These end the names of places, whatever comes before: "Bed_Shop". */
const PLACE_ENDINGS = wordSet('room shop store house hall bar stall booth kiosk stand');
/** After a thing, these tell only how much of it there is, or how it is drawn: "sofa set", "Fence_Corner". */
const PORTIONS = wordSet(
  'set kit unit system group cluster pile stack row pair piece part section segment module corner end middle plan elevation',
);

/** The same, but only in an asset's name: "Bench_Type_A". */
const VARIANTS = wordSet('type style size medium standard square top bottom base body interior exterior hanging');

/** Any other word after "Sign_" is what it says. */
const MOUNTS = wordSet('post pole holder stand frame bracket');

/** Asset names often go from the thing to its variety. After a thing of one of these classes, such a word is no head. */
const VARIETIES: { things: string[]; classes?: string[]; words?: Set<string> }[] = [
  // Where it stands: "Chair_Office", "Light_Ceiling".
  { things: [...FITTINGS, 'device.n.01'], classes: PLACES, words: wordSet('wall ceiling floor reception exit') },
  { things: FITTINGS, classes: [...OUTDOORS, ...VEHICLES], words: wordSet('toilet wc') },
  // Whom it is for, or its size: "Shoes_Women", "Mattress_Queen".
  { things: ['artifact.n.01'], words: wordSet('male female king queen') },
  { things: ['clothing.n.01', 'footwear.n.02', 'dummy.n.03'], words: wordSet('women womens ladies gents') },
  // What it holds: "Crate_Apples".
  {
    things: ['container.n.01', 'booth.n.02', 'stall.n.03', 'appliance.n.02', 'machine.n.01'],
    classes: [...FOOD, 'ticket.n.01'],
  },
  // What it shows: "Poster_Cafe", "Statue_Horse".
  {
    things: ['sign.n.02', 'signboard.n.01', 'art.n.01', 'picture.n.01'],
    classes: [...PLACES, ...FOOD, ...VEHICLES, 'organism.n.01', 'machine.n.01', 'fixture.n.01'],
    words: wordSet('exit entrance stairs shop store bar'),
  },
];

const NATURE = ['body_of_water.n.01', 'canal.n.03', 'plant.n.02', 'vegetable.n.01'];
const WARES = [...FOOD, 'clothing.n.01', 'flower.n.01', 'publication.n.01', 'ticket.n.01'];

/** Log odds for the senses of some classes, beside a word of others: an oil drum, a canal bank, a seed bank. */
const LEANINGS = [
  { beside: ['matter.n.03'], senses: ['vessel.n.03', 'box.n.01', 'can.n.01'], odds: 4 },
  {
    beside: ['metallic_element.n.01', 'alloy.n.01', 'cleansing_agent.n.01'],
    senses: ['barroom.n.01', 'bar.n.02'],
    odds: -4,
  },
  { beside: NATURE, senses: ['slope.n.01', 'plot.n.02'], odds: 6 },
  { beside: ['matter.n.03', 'natural_object.n.01'], senses: ['computer.n.01'], odds: -5 },
  {
    beside: [...NATURE, 'instrumentality.n.03', 'matter.n.03', 'natural_object.n.01'],
    senses: ['depository.n.01'],
    odds: -5,
  },
];

const isEither = (word: ClassedWord, classes?: string[]): boolean =>
  isWithin(word.classes, classes) || isWithin(word.commonest, classes);

export const isPremises = ({ classes }: ClassedWord): boolean => isWithin(classes, PREMISES);

/** Whether the word names something that is sold, as "fruit" does in "fruit stand". */
export const isWares = ({ classes }: ClassedWord): boolean => isWithin(classes, WARES);

/** Cloths count, but not what is made of them. */
export const isFinish = (sense: Ancestry): boolean =>
  isWithin(sense, FINISHES) || isWithin(sense.slice(0, 2), ['fabric.n.01']);

/** Whether a word only tells more of a thing that was named before it. */
export function qualifies(word: ClassedWord, before: ClassedWord[], isProse: boolean): boolean {
  // Food and premises lead on to other things: "Fruit_Corner", "Kitchen_Iron".
  const isThing = (thing: ClassedWord): boolean =>
    isWithin(thing.classes, FITTINGS) ||
    (isWithin(thing.classes, ['object.n.01']) && !isWithin(thing.classes, FOOD) && !isPremises(thing));
  if (PORTIONS.has(word.text)) return before.slice(isProse ? -1 : 0).some(isThing);
  if (isProse) return false;
  if (before.some(({ text }) => text === 'sign')) return !MOUNTS.has(word.text);
  const isMadeThing = (thing: ClassedWord): boolean => isThing(thing) && isWithin(thing.classes, ['artifact.n.01']);
  if ((word.isFinish || VARIANTS.has(word.text)) && before.some(isMadeThing)) return true;
  const isVariety = ({ things, classes, words }: (typeof VARIETIES)[number]): boolean =>
    (words?.has(word.text) || (!PLACE_ENDINGS.has(word.text) && isEither(word, classes))) &&
    before.some((thing) => isWithin(thing.classes, things));
  return VARIETIES.some(isVariety);
}

/** What the classes of a name's other words say for a sense, in log odds. */
export const leaning = (sense: Ancestry, others: ClassedWord[]): number =>
  LEANINGS.filter(
    ({ beside, senses }) => others.some((word) => isEither(word, beside)) && isWithin(sense, senses),
  ).reduce((sum, { odds }) => sum + odds, 0);

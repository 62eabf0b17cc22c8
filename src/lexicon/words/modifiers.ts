// What the words of a name do to one another, by their broad classes.
import { wordSet } from './asset-name.ts';
import type { Evidence } from './evidence.ts';
import { isWithin, type Ancestry } from './wordnet.ts';

export interface ClassedWord {
  text: string;
  /** Its likeliest noun as the name of a thing, and all above that; nothing, if it is no noun. */
  classes: Ancestry;
  /** The same for its commonest noun, which it has where it describes: steel, and not a sword. */
  commonest: Ancestry;
  /** Whether it can name a material or a colour. */
  isFinish: boolean;
  isPlural: boolean;
  /** The log of how many of WordNet's compounds start with it: many do with "table", and few with "lid". */
  modifies: number;
  /** The log odds of its likeliest noun. */
  odds: number;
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
const PORTIONS = wordSet('set kit unit system section segment module corner end middle plan elevation');
/** The same, after food too: "cake slice". */
const AMOUNTS = wordSet('group cluster pile stack heap row pair piece pieces part slice slices bunch bundle');

/** In an asset's name, these tell which of its kind it is, after any noun: "Bun_Top", "televisionVintage". */
const STYLES = wordSet(
  'type style size medium standard square top bottom base body interior exterior hanging standing vintage antique ' +
    'classic modern retro luxury deluxe basic plain fancy default generic preset combined optimized optimised alt ' +
    'decorated single double triple twin multi mini half quarter full empty flat round oval rectangle curve cross ' +
    'tee angle straight short long stripe stripes side front back inner outer edge center centre left right dark ' +
    'gold silver bronze master guest kid kids child children teacher student boss executive conference meeting ' +
    'dining work sitting folding sliding electric lit item items object',
);

/** The same, but only after something that was made: "Sofa_Cream", and not "Bakery_Cream". */
const VARIANTS = wordSet(
  'deco decor decoration setup triangle cream orange olive mint chocolate school camp picnic pedestal wire',
);

/** An asset's name may start with its category: "building_well_blue", "Item_Soap". */
const CATEGORIES = wordSet(
  'building item object animal weapon tool furniture decoration deco decor food ingredient ingredients resource structure appliance ' +
    'instrument electronics equipment accessory detail preset hex interior exterior nature',
);

/** Any other word after "Sign_" is what it says. */
const MOUNTS = wordSet('post pole holder stand frame bracket');

const SEATS = ['seat.n.03', 'seat.n.04'];
const STORES = [
  ...['shelf.n.01', 'rack.n.01', 'cabinet.n.01', 'cabinet.n.03', 'cupboard.n.01', 'bookcase.n.01', 'wardrobe.n.01'],
  ...['chest_of_drawers.n.01', 'refrigerator.n.01', 'display.n.02'],
];
const LIGHTS = ['lamp.n.02', 'source_of_illumination.n.01', 'lighting_fixture.n.01'];
const PICTURES = ['sign.n.02', 'signboard.n.01', 'art.n.01', 'picture.n.01', 'figure.n.04'];
const WARES = [...FOOD, 'clothing.n.01', 'footwear.n.02', 'flower.n.01', 'publication.n.01', 'ticket.n.01'];
const SMALL_THINGS = [...WARES, 'book.n.02', 'tableware.n.01', 'bottle.n.01', 'jar.n.01', 'towel.n.01', 'weapon.n.01'];

interface Variety {
  things: string[];
  classes?: string[];
  words?: Set<string>;
  /** Any plural will do. */
  plurals?: boolean;
}

/** Asset names often go from the thing to its variety. After a thing of one of these classes, such a word is no head. */
const VARIETIES: Variety[] = [
  // Where it stands: "Chair_Office", "TV_Wall", "stoolBar", "Lamp_Desk", "floor_kitchen".
  { things: [...FITTINGS, 'device.n.01'], classes: PLACES, words: wordSet('reception exit') },
  { things: ['floor.n.01', 'wall.n.01', 'ceiling.n.01', 'roof.n.01', 'window.n.01', 'tile.n.01'], classes: PREMISES },
  { things: FITTINGS, classes: [...OUTDOORS, ...VEHICLES], words: wordSet('toilet wc') },
  {
    things: [
      'instrumentality.n.03',
      'appliance.n.02',
      'fixture.n.01',
      'decoration.n.01',
      'flag.n.01',
      'vent.n.01',
      'padding.n.01',
      ...PICTURES,
    ],
    words: wordSet('wall ceiling floor'),
  },
  { things: [...SEATS, ...STORES], words: wordSet('bar desk bed tv television computer piano') },
  {
    things: [
      ...LIGHTS,
      'fan.n.01',
      'clock.n.01',
      'plant.n.02',
      'cord.n.03',
      'partition.n.01',
      'model.n.04',
      'calendar.n.03',
    ],
    words: wordSet('desk table bed bedside bar'),
  },
  { things: ['loudspeaker.n.01', 'keyboard.n.01', 'monitor.n.04'], words: wordSet('computer pc') },
  // What it comes with: "sofa_cushions", "bookcaseClosedDoors", "Stove_Countertop".
  { things: [...SEATS, 'bed.n.01'], words: wordSet('cushion pillow frame blanket cover throw arm arms legs light') },
  { things: [...STORES, 'table.n.02', 'appliance.n.02'], words: wordSet('door drawer shelf mirror countertop') },
  { things: ['furniture.n.01', 'sink.n.01', 'container.n.01', 'stall.n.03', ...STORES], plurals: true },
  { things: ['window.n.01', 'door.n.01'], words: wordSet('slide swing') },
  { things: ['structure.n.01', 'well.n.01'], words: wordSet('thatch straw') },
  // Whom it is for, or its size: "Shoes_Women", "Mattress_Queen".
  { things: ['artifact.n.01'], words: wordSet('male female king queen') },
  { things: ['clothing.n.01', 'footwear.n.02', 'dummy.n.03'], words: wordSet('women womens ladies gents') },
  // What it holds: "Crate_Apples", "shelf_papertowel".
  {
    things: ['container.n.01', 'booth.n.02', 'stall.n.03', 'appliance.n.02', 'machine.n.01', 'counter.n.01'],
    classes: [...FOOD, 'ticket.n.01'],
  },
  { things: STORES, classes: SMALL_THINGS },
  // What it shows: "Poster_Cafe", "Statue_Horse".
  {
    things: PICTURES,
    classes: [...PLACES, ...FOOD, ...VEHICLES, 'organism.n.01', 'machine.n.01', 'fixture.n.01'],
    words: wordSet('exit entrance stairs shop store bar'),
  },
];

const NATURE = ['body_of_water.n.01', 'canal.n.03', 'plant.n.02', 'vegetable.n.01'];

/** Senses of some classes are likelier, or less, beside a word of others. Each is named for an example. */
const LEANINGS = Object.entries({
  'as in oil drum': { beside: ['matter.n.03'], senses: ['vessel.n.03', 'box.n.01', 'can.n.01'] },
  'as in steel bar': {
    beside: ['metallic_element.n.01', 'alloy.n.01', 'cleansing_agent.n.01', 'food.n.02', 'weapon.n.01'],
    senses: ['barroom.n.01', 'bar.n.02'],
  },
  'as in canal bank': { beside: NATURE, senses: ['slope.n.01', 'plot.n.02'] },
  'as in stone tablet': { beside: ['matter.n.03', 'natural_object.n.01'], senses: ['computer.n.01'] },
  'as in seed bank': {
    beside: [...NATURE, 'instrumentality.n.03', 'matter.n.03', 'natural_object.n.01'],
    senses: ['depository.n.01'],
  },
  'as in pork rib': { beside: FOOD, senses: FOOD },
});

const isEither = (word: ClassedWord, classes?: string[]): boolean =>
  isWithin(word.classes, classes) || isWithin(word.commonest, classes);

export const isPremises = ({ classes }: ClassedWord): boolean => isWithin(classes, PREMISES);

/** Whether the word names something that is sold, as "fruit" does in "fruit stand". */
export const isWares = ({ classes }: ClassedWord): boolean => isWithin(classes, WARES);

/** Cloths count, but not what is made of them. */
export const isFinish = (sense: Ancestry): boolean =>
  isWithin(sense, FINISHES) || isWithin(sense.slice(0, 2), ['fabric.n.01']);

export const isCategory = (word: string): boolean => CATEGORIES.has(word);

/** Whether a word only tells more of a thing that was named before it. */
export function qualifies(word: ClassedWord, before: ClassedWord[], isProse: boolean): boolean {
  // Food and premises lead on to other things: "Fruit_Corner", "Kitchen_Iron".
  const isThing = (thing: ClassedWord): boolean =>
    isWithin(thing.classes, FITTINGS) ||
    (isWithin(thing.classes, ['object.n.01']) && !isWithin(thing.classes, FOOD) && !isPremises(thing));
  if (PORTIONS.has(word.text)) return before.slice(isProse ? -1 : 0).some(isThing);
  const isNamed = ({ text, classes }: ClassedWord): boolean => classes.length > 0 && !isCategory(text);
  if (AMOUNTS.has(word.text)) return before.slice(isProse ? -1 : 0).some(isNamed);
  if (isProse) return false;
  if (STYLES.has(word.text)) return before.some(isNamed);
  if (before.some(({ text }) => text === 'sign')) return !MOUNTS.has(word.text);
  const isMadeThing = (thing: ClassedWord): boolean => isThing(thing) && isWithin(thing.classes, ['artifact.n.01']);
  if ((word.isFinish || VARIANTS.has(word.text)) && before.some(isMadeThing)) return true;
  const isVariety = ({ things, classes, words, plurals }: Variety): boolean =>
    (words?.has(word.text) ||
      (plurals && word.isPlural && !isWithin(word.classes, ['seat.n.03', 'table.n.02', 'booth.n.02'])) ||
      (!PLACE_ENDINGS.has(word.text) && isEither(word, classes))) &&
    before.some((thing) => isWithin(thing.classes, things));
  return VARIETIES.some(isVariety);
}

const STUFF = [...PLACES, ...OUTDOORS, 'matter.n.03', 'organism.n.01', 'natural_object.n.01', 'structure.n.01'];
const FURNISHINGS = [...FITTINGS, 'appliance.n.02'];
const HOLDERS = ['container.n.01', 'holding_device.n.01', 'support.n.10', 'framework.n.03', 'covering.n.02'];

/** Parts and accessories, which are named for what they go with: "Pot_Lid". */
const PARTS = wordSet(
  'lid handle knob leg cable cord label tag mat sign bracket cover cap brush sponge faucet tap key calendar',
);

/** What the classes of two things in an asset's name say for the first as its head. */
export const rivalry = (first: ClassedWord, later: ClassedWord): Evidence => ({
  'place or stuff before a thing': isWithin(first.classes, STUFF),
  'furnishing before a thing': isWithin(first.classes, FURNISHINGS),
  // Those odds choose among one word's senses. This lets the fit take them back between two words.
  'odds over the thing after': first.odds - later.odds,
  'seat before a thing': isWithin(first.classes, SEATS),
  'table or fixture before a thing': isWithin(first.classes, ['table.n.02', 'fixture.n.01']),
  'finish before a thing': first.isFinish,
  'modifier before a thing': first.modifies,
  'modifier after': later.modifies,
  'furnishing after': isWithin(later.classes, FURNISHINGS),
  'premises after': PLACE_ENDINGS.has(later.text),
  'part after': PARTS.has(later.text),
  'holder after': isWithin(later.classes, HOLDERS),
});

/** What the classes of a name's other words say for a sense. */
export const leanings = (sense: Ancestry, others: ClassedWord[]): Evidence =>
  Object.fromEntries(
    LEANINGS.filter(
      ([, { beside, senses }]) => isWithin(sense, senses) && others.some((word) => isEither(word, beside)),
    ).map(([feature]) => [feature, true]),
  );

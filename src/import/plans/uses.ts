// What a room is for, and what a fitting is, by its name in English, German, French or Spanish.
import { wordsOfName } from '../../lexicon/words/asset-name.ts';
import { best } from './shapes.ts';

/** The first that fits counts, so a "salle de bain" is found before a "salle". German words may end a compound. */
// prettier-ignore
const ROOM_WORDS = {
  garden: /\b(garden|(court|back ?)?yard|park|\w*garten|jardin)$/,
  stairwell: /\b(stair(s|case|well|way)?|trepp\w*|escaliers?|escaleras?)\b/,
  lift: /\b(lifts?|elevators?|aufzug|fahrstuhl|ascenseurs?|ascensor(es)?|elevador)\b/,
  toilet: /\b(toil(et\w*)?|wcs?|rest ?rooms?|washrooms?|lavator(y|ies)|powder|pwdr|half bath|gents|ladies|(wo)?mens?(?= room|$)|gasteklo|klo|sanitaires?|aseos?|sanitarios?)\b/,
  bathroom: /\b(bath(room)?s?|en ?suite|showers?|\w*bad|badezimmer|dusche\w*|bains?|salle d ?eau|sd[be]|douches?|banos?|duchas?)\b/,
  kitchen: /\b(kitchen(ette)?|\w*ku(e)?che|kochen|cuisine|cocina)\b/,
  storage: /\b(stor(age|e ?room)|stock ?room|closets?|clos?|wic|w i c|pantry|wardrobe|cloak ?room|cellar|archiv\w*|abstell\w*|\w*lager(raum)?|\w*keller|speis(ekammer)?|vorrat\w*|ankleide|garderobe|rangement|placard|cellier|cave|debarras|reserve|dressing|almacen|trastero|despensa|bodega|deposito|vestidor)\b/,
  utility: /\b(utility|util|laundry|plant room|boiler|mech(anical)?|electrical|server|janitor|technical|technik\w*|hwr|hauswirtschaft\w*|hausanschluss\w*|heiz\w*|waschraum|buanderie|chaufferie|technique|lavadero|lavanderia|instalaciones)\b/,
  bedroom: /\b(bed ?rooms?|bed \d|bdrm|guest ?room|master( suite)?|nursery|dorm(itory)?|(kid|child)\w* ?room|schlaf\w*|kind(er(zimmer)?)?|eltern\w*|gast(e ?zimmer)?|chambres?|dormitorios?|habitacion(es)?|recamaras?|alcoba)\b/,
  'dining room': /\b(dining\w*|ess(en|zimmer|bereich)|speise(saal|zimmer)|salle (a )?manger|repas|comedor)\b/,
  'meeting room': /\b(meeting\w*|conference\w*|board ?room|besprechung\w*|konferenz\w*|sitzung\w*|reunion(s|es)?|juntas)\b/,
  classroom: /\b(class(rooms?)?|lecture|seminar\w*|auditorium|klasse\w*|ho(e)?rsaal|unterricht\w*|salle de cours|amphi(theatre)?|aulas?)\b/,
  library: /\b(library|reading room|bibliothek|bucherei|lesesaal|bibliotheque|biblioteca)\b/,
  'waiting room': /\b(waiting|warte\w*|attente|espera)\b/,
  'living room': /\b(living\w*|lounge|(family|sitting|great|common) ?(room|area)|den|wohn(en|zimmer|raum|bereich)|stube|salon|sejour|estar|sala$)\b/,
  restaurant: /\b(restaurante?s?|cafe(teria)?|canteen|(snack )?bar|pub|food ?(court|service)|bistro|kantine|mensa|cantine|brasserie)\b/,
  shop: /\b(shops?|store|retail|supermarket|kiosk|bakery|grocery|pharmacy|\w*laden|verkauf\w*|geschaft|boutique|magasin|tienda|comercio)\b/,
  office: /\b(offices?|study|work ?room|\w*bu(e)?ro\w*|arbeit(en|szimmer)|bureaux?|oficinas?|despacho|estudio)\b/,
  lobby: /\b(lobby|foyer|reception|entry|entrance|vestibule|atrium|mud ?room|eingang\w*|empfang|windfang|entree|accueil|recibidor|vestibulo|recepcion|entrada)\b/,
  corridor: /\b(corridor|hall(way)?|passage(way)?|walkway|landing|circulation|\w*flur|gang|diele|korridor|galerie|couloir|degagement|dgt|palier|pasillo|corredor|distribuidor)\b/,
  garage: /\b(\w*garage|carport|parking|garaje|cochera)\b/,
  balcony: /\b(balcony|terrace|porch|patio|deck|veranda|loggia|balkon|terrasse|balcon|terraza|porche)\b/,
};

/** What a room can be for, as its first property. */
export const ROOM_USES: readonly string[] = Object.keys(ROOM_WORDS).sort();

/** A `building` is no room, but holds some. */
export type Use = keyof typeof ROOM_WORDS | 'building';

/** Each with its English name, and the use of a room that holds it. The most telling come first. */
// prettier-ignore
const FITTINGS: [RegExp, string, Use?][] = [
  [/\b(car|auto|voiture|coche)\b/, 'car', 'garage'],
  [/\b(\w*wanne|baignoire|banera|bath ?tub|tub)\b/, 'bathtub', 'bathroom'],
  [/\b(shower|dusche|douche|ducha)\b/, 'shower', 'bathroom'],
  [/\b(toilet(te)?|wc|urinal|klosett|cuvette|inodoro|retrete)\b/, 'toilet bowl', 'toilet'],
  [/\b(stove|cook ?top|cooker|cooking (area|range)|hob|oven|\w*herd|kochfeld|backofen|cuisiniere|plaque de cuisson|estufa|horno|fogon)\b/, 'stove', 'kitchen'],
  [/\b(bedside|night ?stand|nachttisch|chevet|mesita)\b/, 'table'],
  [/\b(beds?|mattress|\w*bett|lit|cama)\b/, 'bed', 'bedroom'],
  [/\b(sofa|couch|canape)\b/, 'sofa', 'living room'],
  [/\b(fridge|refrigerator|ku(e)?hlschrank|frigo|refrigerateur|nevera|frigorifico|refrigerador)\b/, 'refrigerator', 'kitchen'],
  [/\b(kitchen sink|spu(e)?le|evier|fregadero)\b/, 'kitchen sink', 'kitchen'],
  [/\b(desk|workstation|schreibtisch|escritorio)\b/, 'desk', 'office'],
  [/\b(computer|pc|ordinateur|ordenador|computadora)\b/, 'computer', 'office'],
  [/\b(dining table|esstisch)\b/, 'dining table', 'dining room'],
  [/\b(washing machine|washer|waschmaschine|lave linge|lavadora)\b/, 'washing machine', 'utility'],
  [/\b(washbasin|waschbecken|waschtisch|lavabo|lavamanos)\b/, 'washbasin', 'toilet'],
  [/\b(armchair|sessel|fauteuil|sillon)\b/, 'armchair'],
  [/\b(chair|\w*stuhl|chaise|silla)\b/, 'chair'],
  [/\b(table|\w*tisch|mesa)\b/, 'table'],
  [/\b(sitzbank|banc)\b/, 'bench'],
  [/\b(\w*schrank|armoire|armario)\b/, 'wardrobe'],
  [/\b(\w*shel(f|ves)|\w*regal|etagere|estanteria)\b/, 'shelf'],
  [/\b(island|worktop|counter ?top|arbeitsplatte|encimera)\b/, 'countertop'],
  [/\b(fernseher|televiseur|televisor)\b/, 'television'],
];

/** In lower case and without accents, with a digit kept only after "bed". */
const plain = (name: string): string =>
  /^bed\W*\d/i.test(name)
    ? 'bed 1'
    : wordsOfName(name)
        .map(({ text }) => text)
        .join(' ');

/** By the first of its names that tells. */
export function useOfRoom(...names: string[]): Use | undefined {
  const uses = Object.keys(ROOM_WORDS) as (keyof typeof ROOM_WORDS)[];
  return names.map(plain).flatMap((name) => uses.find((use) => ROOM_WORDS[use].test(name)) ?? [])[0];
}

/** The English for a common fitting. */
export function fittingCalled(name: string): string | undefined {
  const words = plain(name);
  return FITTINGS.find(([pattern]) => pattern.test(words))?.[1];
}

/** Whether a name ends in the word for a fitting, as `store shelf` does. */
export const endsInFitting = (name: string): boolean => fittingCalled(plain(name).replace(/.* /, '')) !== undefined;

/** Uses that the name of a thing may give away, as `cafe counter` does. */
const TOLD_BY_THINGS: (Use | undefined)[] = [
  'restaurant',
  'shop',
  'classroom',
  'library',
  'meeting room',
  'living room',
];
/** So many chairs, with nothing to tell what they are for, stand round a table. */
const MEETING = 4;

/** By the names of the things in a room. Seats line a passage as well as a table. */
export function useByContents(names: readonly string[], isPassage: () => boolean): Use | undefined {
  const [held, told] = [names.map(fittingCalled), names.map((name) => useOfRoom(name))];
  const named = best(TOLD_BY_THINGS, (use) => told.filter((each) => each === use).length || -Infinity);
  const furnished = FITTINGS.find(([, fitting, use]) => use && held.includes(fitting))?.[2];
  // Whatever else is in it, a room with a bed is slept in.
  if (held.includes('bed')) return 'bedroom';
  if (named ?? furnished) return named ?? furnished;
  if (isPassage()) return 'corridor';
  const meets = held.filter((fitting) => fitting === 'chair').length >= MEETING;
  return told.find(Boolean) ?? (meets ? 'meeting room' : undefined);
}

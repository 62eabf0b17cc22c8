// What the name of a layer, a node or a shape says about its part in the plan.
import { wordSet, wordsOfName } from '../../lexicon/words/asset-name.ts';

// prettier-ignore
const WORDS = {
  exit: 'exit egress sortie ausgang notausgang salida uscita',
  entrance: 'entrance entry entree eingang entrada ingresso',
  start: 'spawn spawner spawning spawnpoint start playerstart',
  door: 'door doorway doo porte tur turen puerta porta drzwi',
  window: 'window glaz glazing glass fenetre ventana finestra finestre janela okna',
  opening: 'opening ouverture menuiserie carpinteria abertura esquadria infissi serramenti',
  stairs: 'stair staircase stairway step ramp escalator strs escalier treppe escalera',
  wall: 'wall wal partition column col pillar fence railing barrier obstacle blocked blocker blocking doorjamb ' +
    'doorframe mur cloison poteau muro muri tabique cerramiento pilar pilare pared parede parete pareti tramezzi alvenaria',
  floor: 'floor flo flooring ground terrain walkable walkablearea navmesh pavement sidewalk road street plaza landing',
  ignored: 'ceiling cei roof sky skybox skydome camera light sun shadow decal trigger rug carpet annotation anno ' +
    'dim dimension hatch grid guide legend registry palette defpoint viewport titleblock compass glyph cota cotation hachure',
};

export type Role = keyof typeof WORDS;

const ROLES = new Map(
  Object.entries(WORDS).flatMap(([role, words]) => words.split(' ').map((word) => [word, role as Role])),
);

/** Words by their endings, for the languages that join words or inflect them. */
const ENDINGS: [RegExp, Role][] = [
  [/(öffnung(en)?|oeffnung(en)?|про[её]мы?|门窗|門窗|建具|창호)$/, 'opening'],
  [/(t(ü|ue)r(en?)?|deur(en)?|dörr(ar)?|двер[ьи]|ドア|扉)$|^[门門문]$/, 'door'],
  [/(fenster|fönster|окн[оа]|窗户?|窓|창문)$/, 'window'],
  [
    /(walls?|wand(en)?|w(ä|ae)nde|mauer(n|werk)?|stützen?|muur|muren|vägg(ar)?|[śs]cian[ay]|st[eě]ny|duvar(lar)?)$/,
    'wall',
  ],
  [/(стен[аы]|перегородк[аи]|колонн[аы]|[墙牆壁柱벽][体體线子체]?)$/, 'wall'],
  [/(bema(ß|ss)ung(en)?|schraffur(en)?|размеры|штриховка|标注|轴线|寸法|치수)$/, 'ignored'],
];

const roleByEnding = (word: string): Role | undefined => ENDINGS.find(([ending]) => ending.test(word))?.[1];

/** What is named for the wall, floor or door that it is at: a wall clock, a floor lamp. */
const FITTINGS = wordSet(
  'lamp tv television phone shelf clock picture mirror fan sign plan mat handle knob bell cabinet unit art painting ' +
    'poster map seat bench chair stool table desk plant vase cushion screen switch socket food stall vendor kiosk ' +
    'hall lobby area room shop store office',
);

/** What drawing programs call a shape that its author has not named, and names that say nothing. */
const NAMELESS = wordSet(
  'g svg path rect rectangle circle ellipse oval line polyline polygon shape vector group layer text tspan use image ' +
    'frame page artboard clip mask combined union subtract fill stroke xmlid cube box plane cylinder sphere cone ' +
    'torus quad node object mesh model root scene empty default untitled primitive surface geometry gltf sketchfab ' +
    'tile tileset sprite item thing entity misc generic decor deco decoration detail furniture interior exterior ' +
    'block polysurface material collision collide collider static level zone foreground background overlay',
);

const singular = (word: string): string => word.replace(/ies$/, 'y').replace(/(?<=..[^s])s$/, '');

export const wordsOf = (name: string): string[] =>
  wordsOfName(name).flatMap(({ text }) => (text.length > 1 ? singular(text) : []));

export const isNameless = (name: string): boolean =>
  wordsOf(name).every((word) => word.length < 2 || NAMELESS.has(word)) || /^[\da-f]{8}-[\da-f-]+$/i.test(name);

/** The names that games give to what is there only to be bumped into. */
export const isCollision = (name: string): boolean =>
  /colli[sd]|impassable|unwalkable|(^|[^a-z])(solids?|u[cb]x)([^a-z]|$)|-(conv)?colonly$/i.test(name) &&
  !/(^|[^a-z])(no|non|not)[ _-]?(colli|solid)/i.test(name);

/** Undefined for a thing, such as a bench. Of several telling words, the most particular wins: a wall door is a door. */
export function roleOfName(name: string): Role | undefined {
  const words = wordsOf(name);
  const roles = words.map((word) => ROLES.get(word));
  const last = roles.findLastIndex(Boolean);
  if (['ceiling', 'roof', 'cei', 'dach'].some((word) => words.includes(word))) return 'ignored';
  if (last < 0)
    return name
      .normalize()
      .toLowerCase()
      .match(/\p{L}+/gu)
      ?.map(roleByEnding)
      .findLast(Boolean);
  if (words.slice(last + 1).some((word) => FITTINGS.has(word))) return undefined;
  if (roles[last] === 'ignored') return 'ignored';
  return (Object.keys(WORDS) as Role[]).find((role) => roles.includes(role));
}

export const wayOf = (role: string | undefined): 'entrance' | 'exit' | 'start' | undefined =>
  role === 'entrance' || role === 'exit' || role === 'start' ? role : undefined;

/** Without what prints as nothing, and on one line. The joiners that shape letters stay. */
export const tidyName = (name: string): string =>
  name
    .normalize()
    .replace(/(?!\p{Join_Control})\p{Cf}/gu, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .slice(0, 200);

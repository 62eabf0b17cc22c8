// How well shapes are found in seeded drawings. Each takes the function that sees, and the seeds to draw from.
import { createCanvas } from '@napi-rs/canvas';
import {
  crowdedScene,
  draw,
  hiddenScene,
  mistakesIn,
  pictureOf,
  relatedScene,
  seenAs,
  throughJpeg,
} from './drawings.js';

export const seeds = (first, count) => Array.from({ length: count }, (_, i) => first + i);
const shareOf = (items, holds) => items.filter(holds).length / items.length;

/** The shares of partly hidden shapes that are given their type, are called irregular or not found, and are mistaken. */
export function hiddenScore(see, from, share, byWall) {
  const verdicts = from.map((seed) => {
    const scene = hiddenScene(seed, share, byWall);
    const { type = 'irregular' } = seenAs(see(pictureOf(draw(scene))), scene.shapes[0]) ?? {};
    return type === scene.shapes[0].type ? 'right' : type === 'irregular' ? type : 'wrong';
  });
  return Object.fromEntries(
    ['right', 'irregular', 'wrong'].map((word) => [word, shareOf(verdicts, (one) => one === word)]),
  );
}

/** The share of pairs with the right connection and direction both ways, or rightly with none. */
export function relationScore(see, from) {
  const back = { 'out touch': 'out touch', behind: 'touch' };
  return shareOf(from.map(relatedScene), (scene) => {
    const perception = see(pictureOf(draw(scene)));
    const [a, b] = [scene.first, scene.second].map((shape) => seenAs(perception, shape)?.id);
    const wanted = [
      scene.connection !== 'none' && `${a} ${b} direct${scene.hour} ${scene.connection}`,
      back[scene.connection] && `${b} ${a} direct${((scene.hour + 5) % 12) + 1} ${back[scene.connection]}`,
    ];
    const found = perception.relations.map(
      ({ from, to, direction, connection }) => `${from} ${to} ${direction} ${connection}`,
    );
    return a && b && found.sort().join() === wanted.filter(Boolean).sort().join();
  });
}

function onPattern(scene, paint) {
  const canvas = createCanvas(scene.width, scene.height);
  const context = canvas.getContext('2d');
  for (let row = 0; 16 * row < scene.height; row++)
    for (let column = 0; 16 * column < scene.width; column++) paint(context, 16 * column, 16 * row, (row + column) % 2);
  context.drawImage(draw({ ...scene, background: 'transparent' }), 0, 0);
  return canvas;
}

const tile = (context, x, y, odd) =>
  Object.assign(context, { fillStyle: odd ? '#fff' : '#ccc' }).fillRect(x, y, 16, 16);

const square = (color) => (context, x, y) => {
  Object.assign(context, { fillStyle: color }).fillRect(x, y, 16, 16);
  Object.assign(context, { strokeStyle: '#0004' }).strokeRect(x + 0.5, y + 0.5, 16, 16);
};

const onWhite = (scene, style) =>
  draw({ ...scene, background: 'white', shapes: scene.shapes.map((shape) => ({ ...shape, ...style })) });

/** Ways to make a picture of a scene. */
export const MEDIA = {
  clean: (scene) => draw(scene),
  'noise of 8': (scene, seed) => draw(scene, { noise: 8, seed }),
  'noise of 20': (scene, seed) => draw(scene, { noise: 20, seed }),
  'JPEG at 75': (scene) => throughJpeg(draw(scene), 75),
  'JPEG at 40': (scene) => throughJpeg(draw(scene), 40),
  'on a gradient': (scene) => draw({ ...scene, background: [scene.background, 'gray'] }),
  'on tiles': (scene) => onPattern(scene, tile),
  transparent: (scene) => draw({ ...scene, background: 'transparent' }),
  'on squared paper': (scene) => onPattern(scene, square(scene.background)),
  outlined: (scene) => onWhite(scene, { stroke: 3 }),
  'in outline alone': (scene) => onWhite(scene, { stroke: 2, color: 'white' }),
};

/** F1 from 0 to 100. A shape counts with its type, and its centre within a twentieth of the picture. */
export async function crowdedScore(see, from, medium, size) {
  let [right, all] = [0, 0];
  for (const seed of from) {
    const scene = crowdedScene(seed, size);
    const { shapes } = see(pictureOf(await medium(scene, seed)));
    right += scene.shapes.length - mistakesIn(shapes, scene.shapes, size / 20).missed.length;
    all += scene.shapes.length + shapes.length;
  }
  return (200 * right) / all;
}

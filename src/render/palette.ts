// Colours. Those that tell groups apart follow Okabe and Ito, and differ in lightness as well as in hue.
import { nameKey } from '../engine/core/input/names.ts';

export const FONT =
  '"Inter Variable", Inter, system-ui, "Segoe UI", Roboto, "Helvetica Neue", Arial, "Liberation Sans", "DejaVu Sans", sans-serif';

export const AGES = ['Children', 'Adults', 'Elders'];
/** In the order of the codes in `Activity`. */
export const ACTIVITIES = ['Standing', 'Walking', 'Queuing', 'Using a service', 'Riding'];

/** An index into `AGES`, for a label or a number of years. Anyone else is drawn as an adult. */
export function ageClass(age: unknown): number {
  if (typeof age === 'number') return age > 0 && age < 18 ? 0 : age >= 65 ? 2 : 1;
  const label = nameKey(String(age));
  return label === 'child' ? 0 : label === 'elder' ? 2 : 1;
}

/** Each colour has six hexadecimal digits, so that two more can give it an opacity. */
export const LIGHT = {
  page: '#f5f4f0',
  card: '#ffffff',
  rule: '#e3e1da',
  ink: '#1d232b',
  muted: '#5f6874',
  accent: '#1d5fc4',
  floor: '#ffffff',
  obstacle: '#dcdad3',
  wall: '#434b56',
  solid: '#d3d6db',
  serving: '#cfe0f5',
  door: '#00805f',
  area: '#8a7a4d',
  exit: '#f2c230',
  spawn: '#8b36b0',
  hazard: '#c4122f',
  measure: '#8b36b0',
  ages: ['#00ad7f', '#d9411e', '#1b4fd1'],
  activities: ['#8a93a0', '#2b7bd0', '#eda014', '#00805f', '#c96aa6'],
  heat: ['#fbfaf7', '#fdeaa8', '#fbb85a', '#ea6c3c', '#b72f5b', '#5a1470'],
};

export type Palette = typeof LIGHT;

export const DARK: Palette = {
  page: '#101318',
  card: '#191d24',
  rule: '#2b313b',
  ink: '#e9ecf1',
  muted: '#9aa4b2',
  accent: '#74aefc',
  floor: '#1b2029',
  obstacle: '#303743',
  wall: '#77828f',
  solid: '#3d4553',
  serving: '#3a4d65',
  door: '#19b58a',
  area: '#cdbb88',
  exit: '#d9ac22',
  spawn: '#d49bf5',
  hazard: '#ff5c74',
  measure: '#e09cff',
  ages: ['#4ff0b8', '#ff6a45', '#4f94ff'],
  activities: ['#98a2b0', '#4f9ff0', '#f7b733', '#19b58a', '#e28cc2'],
  heat: ['#1b2029', '#35155c', '#8a2670', '#d94d48', '#f9a03a', '#fdf3a6'],
};

// The colours of the two themes, and the typeface.
import { DARK, LIGHT, type Palette } from '../../../report/palette.ts';
import type { ViewState } from './view.ts';

/** The report's colours, and those that only the studio needs. */
export type Colours = Palette &
  Record<
    | 'backdrop'
    | 'grid'
    | 'serving'
    | 'door'
    | 'spawn'
    | 'danger'
    | 'warning'
    | 'raised'
    | 'slab'
    | 'masonry'
    | 'furniture',
    string
  > & { crowds: string[] };

const COLOURS: Record<'light' | 'dark', Colours> = {
  light: {
    ...LIGHT,
    floor: '#ffffff',
    backdrop: '#f1f0ec',
    grid: '#1d232b',
    solid: '#d3d6db',
    serving: '#cfe0f5',
    door: '#00805f',
    spawn: '#8b36b0',
    danger: '#c4321a',
    warning: '#c77c00',
    raised: '#ffffff',
    slab: '#fbfaf7',
    masonry: '#d9dce1',
    furniture: '#a9c6ec',
    activities: ['#8a93a0', ...LIGHT.activities.slice(1)],
    crowds: ['#2b7bd0', '#eda014', '#00805f', '#c96aa6', '#d9411e', '#56b4e9', '#434b56'],
  },
  dark: {
    ...DARK,
    floor: '#1b2029',
    backdrop: '#0e1116',
    grid: '#e9ecf1',
    wall: '#77828f',
    solid: '#3d4553',
    serving: '#2c4466',
    door: '#19b58a',
    spawn: '#d49bf5',
    danger: '#ff8066',
    warning: '#f7b733',
    raised: '#3d4553',
    slab: '#2a313d',
    masonry: '#566070',
    furniture: '#41649a',
    activities: ['#98a2b0', ...DARK.activities.slice(1)],
    crowds: ['#4f9ff0', '#f7b733', '#19b58a', '#e28cc2', '#ff6a45', '#a5dcfa', '#e9ecf1'],
  },
};

export const coloursOf = ({ isDark }: ViewState): Colours => COLOURS[isDark ? 'dark' : 'light'];

export const FONT = '"Inter Variable", system-ui, sans-serif';

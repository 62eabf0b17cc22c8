// The colours of the two themes.
import { DARK, LIGHT, type Palette } from '../../../render.ts';
import type { ViewState } from './view.ts';

/** The plan's colours, and those that only the studio needs. */
export type Colours = Palette &
  Record<
    'backdrop' | 'danger' | 'warning' | 'raised' | 'slab' | 'lowland' | 'highland' | 'masonry' | 'furniture',
    string
  > & {
    crowds: string[];
    /** From thin smoke to thick, and for each class of dose. */
    smoke: string[];
    doses: string[];
  };

const COLOURS: Record<'light' | 'dark', Colours> = {
  light: {
    ...LIGHT,
    backdrop: '#f1f0ec',
    danger: '#c4321a',
    warning: '#c77c00',
    raised: '#ffffff',
    slab: '#fbfaf7',
    lowland: '#c5cfbd',
    highland: '#fbf6e8',
    masonry: '#d9dce1',
    furniture: '#a9c6ec',
    crowds: ['#2b7bd0', '#eda014', '#00805f', '#c96aa6', '#d9411e', '#56b4e9', '#434b56'],
    smoke: ['#9a958c', '#57534c'],
    doses: ['#56b4e9', '#f2c230', '#ee7d1b', '#d7191c', '#1d232b'],
  },
  dark: {
    ...DARK,
    backdrop: '#0e1116',
    danger: '#ff8066',
    warning: '#f7b733',
    raised: '#3d4553',
    slab: '#2a313d',
    lowland: '#232c31',
    highland: '#5b6470',
    masonry: '#566070',
    furniture: '#41649a',
    crowds: ['#4f9ff0', '#f7b733', '#19b58a', '#e28cc2', '#ff6a45', '#a5dcfa', '#e9ecf1'],
    smoke: ['#6f6c66', '#8f8a80'],
    doses: ['#4f9ff0', '#fde25b', '#f9a03a', '#ff4a3d', '#ffffff'],
  },
};

export const coloursOf = ({ isDark }: ViewState): Colours => COLOURS[isDark ? 'dark' : 'light'];

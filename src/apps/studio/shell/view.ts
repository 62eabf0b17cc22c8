// What the user is looking at and has chosen. None of it is in the files.
import { create } from 'zustand';
import type { Path } from '../../../index.ts';
import { THEME_KEY } from '../files/browser-store.ts';

export type Mode = 'world' | 'crowd' | 'watch';
export type Layer =
  'names' | 'traces' | 'density' | 'service' | 'smoke' | 'rooms' | 'original' | 'routes' | 'queues' | 'cones';

export interface ViewState {
  mode: Mode;
  isDark: boolean;
  is3d: boolean;
  showsText: boolean;
  /** Where the text pane should scroll to. */
  place?: { file: string; offset: number } | { file: string; path: Path };
  tool: string;
  floor: number;
  /** The keys of the chosen items of the plan. */
  selection: string[];
  /** An index into the scenario's crowds. */
  crowd: number;
  /** The id of a person, or the handle of a thing, in the run. */
  person?: number;
  thing?: number;
  layers: Partial<Record<Layer, boolean>>;
  colouring: 'activity' | 'age' | 'crowd' | 'dose';
  dialog?: 'new' | 'copy' | 'rename' | 'delete' | 'attach' | 'compare' | 'shortcuts';
  /** One that can be stopped stays until it is. */
  notice?: { text: string; stop?: () => void; stays?: boolean };
}

const WIDE_SCREEN = 1500;

export const useView = create<ViewState>(() => ({
  mode: 'watch',
  isDark:
    (localStorage.getItem(THEME_KEY) ?? (matchMedia('(prefers-color-scheme: dark)').matches && 'dark')) === 'dark',
  is3d: false,
  showsText: innerWidth >= WIDE_SCREEN,
  tool: 'select',
  floor: 0,
  selection: [],
  crowd: 0,
  layers: { names: true, queues: true, smoke: true, original: true },
  colouring: 'activity',
}));

export const setView = useView.setState;

export const setMode = (mode: Mode): void => setView({ mode, tool: 'select', selection: [] });

export function select(...parts: { key: string; file: string; path: Path }[]): void {
  const [first] = parts;
  setView({ selection: parts.map(({ key }) => key), ...(first && { place: { file: first.file, path: first.path } }) });
}

export function switchTheme(): void {
  const isDark = !useView.getState().isDark;
  localStorage.setItem(THEME_KEY, isDark ? 'dark' : 'light');
  setView({ isDark });
}

export const notify = (text: string): void => setView({ notice: { text } });

/** It stays until it is dismissed. */
export const warn = (text: string): void => setView({ notice: { text, stays: true } });

/** Tells the user if the work fails. */
export const reporting = (work: Promise<unknown>): Promise<unknown> =>
  work.catch((error: Error) => warn(error.message));

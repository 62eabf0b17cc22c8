// What the pointer and the keys do on the plan.
import { create } from 'zustand';
import type { Point } from '../../../geometry.ts';
import type { Pen } from '../../../render.ts';

export interface Pointer extends Point {
  shiftKey: boolean;
  altKey: boolean;
}

export interface Drag {
  move(to: Pointer): void;
  drop(at: Pointer): void;
}

export interface Hand {
  /** Without a drag of its own, the plan is panned. */
  drag(from: Pointer): Drag | undefined;
  click(at: Pointer): void;
  /** Gives the cursor to show. */
  hover(at: Pointer): string;
  /** Says whether it has used the key. */
  press(event: KeyboardEvent): boolean;
  paint(pen: Pen): void;
}

/** A name that is being typed on the plan, for what has just been drawn there. */
export interface Naming {
  at: Point;
  label: string;
  suggestions: string[];
  finish(name: string | undefined): void;
}

export const useNaming = create<{ naming?: Naming }>(() => ({}));

export const focusPlan = (): void => document.querySelector<HTMLElement>('.plan')?.focus();

export const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};

/** Pixels within which the pointer is on something. */
export const REACH = 5;

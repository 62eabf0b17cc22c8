// What a drawing tool is, and what the tools share.
import type { LucideIcon } from 'lucide-react';
import { areaOf, boundsOf, centreOf, type Point, type Region } from '../../../geometry.ts';
import type { Thing } from '../../../render.ts';
import { useNaming } from '../plan/hand.ts';
import type { Mode } from '../shell/view.ts';
import type { Draft } from './items.ts';
import { rectangle } from './shapes.ts';

export interface Tool {
  name: string;
  key: string;
  icon: LucideIcon;
  modes: Mode[];
  hint: string;
  /** Said when the points make nothing. */
  miss?: string;
  /** What clicks do. A drag always gives two points. */
  clicks: 'one' | 'two' | 'chain' | 'path' | 'outline';
  /** `things` are those on the floor in view. */
  region(points: Point[], things: Thing[]): Region;
  finish(region: Region, points: Point[], draft: Draft, things: Thing[]): void | Promise<void>;
}

export const OUTLINE_HINT = 'Drag a rectangle, or click each corner and then the first again.';

export const outline = (points: Point[]): Region => [points.length === 2 ? rectangle(points[0], points[1]) : points];

export const boxRound = ({ x, y }: Point, width: number, height: number): Region => [
  rectangle({ x: x - width / 2, y: y - height / 2 }, { x: x + width / 2, y: y + height / 2 }),
];

export const hasSize = (region: Region): boolean => Math.abs(areaOf(region)) > 1e-3;

export const askName = (region: Region, label: string, suggestions: string[]): Promise<string | undefined> =>
  new Promise((finish) =>
    useNaming.setState({ naming: { at: centreOf(boundsOf(region)), label, suggestions, finish } }),
  );

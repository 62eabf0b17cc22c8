// The plan that was last dropped, and what has been made of it. It lasts as long as the page.
import { create } from 'zustand';
import type { Point } from '../../../geometry.ts';
import type { ImportOptions } from '../../../plans.ts';
import type { PlanReading } from '../engine/importing.ts';
import { useWorkspace, type Step } from '../files/workspace.ts';

export interface DroppedPlan {
  name: string;
  /** The plan, and what came with it, such as a tileset. */
  files: Map<string, Uint8Array>;
}

export interface Reading extends Omit<PlanReading, 'world'> {
  told: ImportOptions;
  /** The step that put it into the scenario, and the text that the import wrote. */
  step: Step;
  text: string;
  isConfirmed?: boolean;
}

interface ReviewState {
  plan?: DroppedPlan;
  /** The scenario that was made for it. */
  path?: string;
  /** Oldest first. */
  readings: Reading[];
  /** A reading that is under way, or with a `fault` one that has failed. */
  attempt?: { told: ImportOptions; done: Promise<void>; fault?: string };
}

export const useReview = create<ReviewState>(() => ({ readings: [] }));

/** That of the open scenario. It follows undo and redo. */
export function readingInView(): Reading | undefined {
  const [{ path, readings }, { current, future }] = [useReview.getState(), useWorkspace.getState()];
  return path === current ? readings.findLast(({ step }) => !future.includes(step)) : undefined;
}

/** Call it right after the edit that the reading belongs to. */
export function addReading(reading: Omit<Reading, 'step'>): void {
  const step = useWorkspace.getState().past.at(-1)!;
  useReview.setState(({ readings }) => ({ readings: [...readings, { ...reading, step }] }));
}

/** Call it right after an edit that has moved every point of the world. */
export function moveReading(move: (point: Point) => Point): void {
  const reading = readingInView();
  if (!reading) return;
  const moved = <T extends Reading['cutOff'][number]>(part: T): T => ({
    ...part,
    shape: part.shape.map((ring) => ring.map(([x, y]) => move({ x, y })).map(({ x, y }) => [x, y])),
  });
  addReading({
    ...reading,
    original: reading.original.map(({ floor, lines }) => ({ floor, lines: lines.map((line) => line.map(move)) })),
    doubts: reading.doubts.map(({ floor, at }) => ({ floor, at: move(at) })),
    cutOff: reading.cutOff.map(moved),
    leftOut: reading.leftOut.map(moved),
  });
}

// A new edit puts what was undone beyond reach.
useWorkspace.subscribe(({ past, future }, before) => {
  const isLost = ({ step }: Reading): boolean =>
    before.future.includes(step) && !future.includes(step) && !past.includes(step);
  const { readings } = useReview.getState();
  if (readings.some(isLost)) useReview.setState({ readings: readings.filter((reading) => !isLost(reading)) });
});

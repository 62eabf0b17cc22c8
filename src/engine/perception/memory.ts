import type { Impression } from './impression.ts';

/** Whole numbers, in rising order. */
export type Ids = number[];

function placeOf(ids: Ids, id: number): number {
  let [low, high] = [0, ids.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (ids[middle] < id) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function holds(ids: Ids, id: number): boolean {
  const place = placeOf(ids, id);
  return place < ids.length && ids[place] === id;
}

/** This and `exclude` return whether that changed anything. */
export function include(ids: Ids, id: number): boolean {
  if (holds(ids, id)) return false;
  let place = ids.length;
  for (; place > 0 && ids[place - 1] > id; place--) ids[place] = ids[place - 1];
  ids[place] = id;
  return true;
}

export const exclude = (ids: Ids, id: number): boolean => holds(ids, id) && ids.splice(placeOf(ids, id), 1).length > 0;

/** What someone who does not know everything has seen. A belief costs one number for as long as it is true. */
export interface Memory<Belief = Impression> {
  /** The entities that it knows as they are. */
  known: Ids;
  /** What it believes of those that have changed since it saw them, and of those that it only took to be there. */
  stale: Belief[];
  /** The lookouts that it has seen from near by, and those that it has stood at or cannot get to. */
  seen: Ids;
  visited: Ids;
  /** The lookout that it is walking to, or -1. */
  boundFor: number;
  /** Of its cone when it last looked, or 0 if the world has changed since. The same view would show nothing new. */
  stance: number;
  /** The ambitions that it has gone looking for, each with the time when it began. */
  searches: [ambition: number, since: number][];
}

export const blankMemory = (): Memory => ({
  known: [],
  stale: [],
  seen: [],
  visited: [],
  boundFor: -1,
  stance: 0,
  searches: [],
});

/** Stale beliefs are indices into `impressions`, since many people hold the same. */
export interface SavedMemories {
  impressions: Impression[];
  /** By row. */
  memories: (Memory<number> | null)[];
}

export function saveMemories(all: readonly (Memory | null)[]): SavedMemories {
  const impressions = [...new Set(all.flatMap((memory) => memory?.stale ?? []))];
  const numbers = new Map(impressions.map((impression, i) => [impression, i]));
  const memories = all.map((memory) => memory && { ...memory, stale: memory.stale.map((one) => numbers.get(one)!) });
  return { impressions, memories };
}

export const restoreMemories = ({ impressions, memories }: SavedMemories): (Memory | null)[] =>
  memories.map((memory) => memory && { ...memory, stale: memory.stale.map((i) => impressions[i]) });

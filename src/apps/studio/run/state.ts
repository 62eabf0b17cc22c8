// What is known of the open scenario and of its run.
import { create } from 'zustand';
import type { Layout, Problem } from '../../../index.ts';
import type { Act, Completions, Frame, Insight, TimedAct, Wishes } from '../engine/frame.ts';
import type { Resolution } from '../engine/resolving.ts';
import { useView } from '../shell/view.ts';
import { isSame } from '../text/data.ts';

/** A run that a server holds. */
export interface Attachment {
  url: string;
  title: string;
  /** Differs each time that the server is started. */
  run: string;
  status: 'connected' | 'reconnecting' | 'waiting';
  act(act: Act): Promise<Problem[]>;
  complete(text: string): Promise<Completions>;
  detach(): void;
}

export interface RunState {
  attachment?: Attachment;
  resolution?: Resolution;
  /** The open file and those that it names. */
  files: string[];
  isLoading: boolean;
  /** Counts the runs that have been started. */
  generation: number;
  /** Changes to the open scenario's runs that are no part of this one. */
  dropped: TimedAct[];
  frame?: Frame;
  /** People glide from the last frame to this one, from `since` for so many milliseconds. */
  glide?: { from: Frame; since: number; lasts: number };
  layout?: Layout;
  insight?: Insight;
  isPlaying: boolean;
  speed: number;
  /** The time that is being wound to. */
  target?: number;
}

export const useRun = create<RunState>(() => ({
  files: [],
  isLoading: true,
  generation: 0,
  dropped: [],
  isPlaying: !matchMedia('(prefers-reduced-motion: reduce)').matches,
  speed: 2,
}));

export const isAttached = (): boolean => useRun.getState().attachment !== undefined;

/** Seconds. Over a longer gap, a straight line between two frames would lead through walls. */
const LONGEST_GLIDE = 1.5;
/** Milliseconds. */
const [INSIGHT_EVERY, SLOWEST_FRAME] = [300, 600];

let [lastFrame, lastInsight] = [0, 0];

export function wishes(isFlowing: boolean): Wishes {
  const { mode, is3d, floor, layers, colouring, person, thing } = useView.getState();
  const isWatched = mode === 'watch';
  const shows = (layer: keyof typeof layers): boolean => isWatched && !is3d && layers[layer] === true;
  return {
    floor,
    traces: shows('traces'),
    routes: shows('routes'),
    queues: shows('queues'),
    cones: shows('cones'),
    uses: isWatched && is3d,
    smoke: layers.smoke === true,
    doses: colouring === 'dose',
    insight: isWatched && (!isFlowing || performance.now() - lastInsight > INSIGHT_EVERY),
    ...(isWatched && { person, thing }),
  };
}

/** With those of the changes in view that the next frame lacks, as after an edit or a change made earlier in time. */
function droppedBy(next: Frame | undefined): TimedAct[] {
  const { dropped, frame } = useRun.getState();
  const lost = frame?.acts.filter((act, i) => !isSame(act, next?.acts[i])) ?? [];
  return lost.length > 0 ? [...dropped, ...lost] : dropped;
}

export const endRun = (): void =>
  useRun.setState({
    dropped: droppedBy(undefined),
    frame: undefined,
    glide: undefined,
    layout: undefined,
    insight: undefined,
    target: undefined,
  });

/** `isFlowing` if it follows the last one in play. */
export function show(frame: Frame, isFlowing: boolean): void {
  const { frame: from, layout, insight } = useRun.getState();
  const since = performance.now();
  const glides = isFlowing && from && frame.time > from.time && frame.time - from.time <= LONGEST_GLIDE;
  const glide = glides ? { from, since, lasts: Math.min(since - lastFrame, SLOWEST_FRAME) } : undefined;
  lastFrame = since;
  if (frame.insight) lastInsight = since;
  useRun.setState({
    frame,
    glide,
    dropped: droppedBy(frame),
    layout: frame.layout ?? layout,
    insight: frame.insight ?? insight,
  });
}

/** How far the glide has come, from 0 to 1. */
export const glideShare = ({ glide }: RunState): number =>
  glide ? Math.min(1, (performance.now() - glide.since) / glide.lasts) : 1;

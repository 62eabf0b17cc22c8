// The frames that a server has sent, to look back through while its run goes on.
import { shallow } from 'zustand/shallow';
import { clamp } from '../../../geometry.ts';
import type { Frame } from '../engine/frame.ts';
import { show, useRun } from './state.ts';

/** People in all the frames kept, at about 25 bytes each. A frame with nobody weighs as much as a hundred. */
const [MOST_WEIGHT, BARE_WEIGHT] = [2_000_000, 100];

const weightOf = ({ count }: Frame): number => BARE_WEIGHT + count;

export class Recording {
  private frames: Frame[] = [];
  private weight = 0;
  /** Seconds between the frames that are kept. */
  private gap = 0;
  latest: Frame | undefined;
  /** The time in view, unless that is the present. */
  private moment: number | undefined;
  private playedAt = performance.now();
  private shown: unknown[] = [];

  add(frame: Frame): void {
    this.latest = frame;
    if (frame.time > (this.frames.at(-1)?.time ?? -Infinity) + this.gap) this.keep({ ...frame, traces: undefined });
    if (this.moment === undefined) show(frame, true);
  }

  /** Follows the transport's controls. Call it often. */
  play(): void {
    const seconds = (performance.now() - this.playedAt) / 1000;
    this.playedAt = performance.now();
    const { target, isPlaying, speed, frame: inView } = useRun.getState();
    const { latest, frames } = this;
    if (!latest || !inView || (this.moment === undefined && isPlaying && target === undefined)) return;
    const played = (this.moment ?? inView.time) + (isPlaying ? speed * seconds : 0);
    const wanted = target !== undefined && target >= inView.duration ? latest.time : (target ?? played);
    const moment = clamp(wanted, frames[0].time, latest.time);
    const frame = moment === latest.time ? latest : frames.findLast(({ time }) => time <= moment)!;
    this.moment = isPlaying && frame === latest ? undefined : moment;
    if (target !== undefined) useRun.setState({ target: undefined });

    const sources = isPlaying ? [frame] : [moment, latest];
    if (shallow(sources, this.shown)) return;
    this.shown = sources;
    const { duration, reached, isAlarmed } = latest;
    show({ ...frame, time: isPlaying ? frame.time : moment, duration, reached, isAlarmed }, target === undefined);
  }

  private keep(frame: Frame): void {
    this.frames.push(frame);
    this.weight += weightOf(frame);
    if (this.weight <= MOST_WEIGHT) return;
    this.frames = this.frames.filter((_, i) => i % 2 === 0);
    this.weight = this.frames.reduce((sum, kept) => sum + weightOf(kept), 0);
    this.gap = (frame.time - this.frames[0].time) / this.frames.length;
  }
}

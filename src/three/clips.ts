// Drives an `AnimationMixer` for each model from its person's state.
import { AnimationMixer, type AnimationAction, type AnimationClip, type Object3D } from 'three';
import type { AnimationState, DrawnAgent } from './api.ts';

export interface ClipOptions {
  /** The clip for a state or a service, where its name does not hold that word. */
  names?: Record<string, string>;
  /** Metres a second at which the walking clip does not slide. It is 1.3 unless said. */
  walkSpeed?: number;
  /** Seconds from one clip to the next. It is 0.25 unless said. */
  fade?: number;
}

const INSTEAD: Partial<Record<AnimationState, AnimationState>> = { lie: 'sit' };

/** Makes a throng's `animate`. Someone plays the clip of their service if there is one, or else that of their state, or else idles. */
export function playClips(
  clips: readonly AnimationClip[],
  { names = {}, walkSpeed = 1.3, fade = 0.25 }: ClipOptions = {},
): (model: Object3D, agent: DrawnAgent, seconds: number) => void {
  const players = new WeakMap<Object3D, { mixer: AnimationMixer; action?: AnimationAction }>();
  const clipFor = (word: string | undefined): AnimationClip | undefined => {
    if (word === undefined) return undefined;
    const wanted = (Object.hasOwn(names, word) ? names[word] : word).toLowerCase();
    const fitting = clips.filter(({ name }) => name.toLowerCase().includes(wanted));
    return fitting.sort((a, b) => a.name.length - b.name.length)[0];
  };
  return (model, { state, service, speed }, seconds) => {
    if (!players.has(model)) players.set(model, { mixer: new AnimationMixer(model) });
    const player = players.get(model)!;
    const clip =
      clipFor(state === 'walk' ? undefined : service) ?? clipFor(state) ?? clipFor(INSTEAD[state]) ?? clipFor('idle');
    const action = clip && player.mixer.clipAction(clip);
    if (action && action !== player.action) {
      action.reset().play();
      if (player.action) action.crossFadeFrom(player.action, fade, false);
      player.action = action;
    }
    if (action) action.timeScale = state === 'walk' ? speed / walkSpeed : 1;
    player.mixer.update(seconds);
  };
}

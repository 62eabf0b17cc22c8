// `throngway/three`: a crowd in a three.js scene.
export { Throng, type ThrongOptions } from './three/throng.ts';
export { playClips, type ClipOptions } from './three/clips.ts';
export { ThrongHelper } from './three/helper.ts';
export { MovingThings } from './three/moving-things.ts';
export { nodesOf } from './three/nodes.ts';
export type { AnimationState, Appearance, DrawnAgent, FrameSource, Seat, ThrongFrame } from './three/api.ts';

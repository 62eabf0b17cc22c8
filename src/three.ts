// `throngway/three`: a crowd in a three.js scene.
export { Throng, type ThrongOptions } from './three/throng.ts';
export type { Appearance, DrawnAgent, ThrongFrame } from './three/api.ts';

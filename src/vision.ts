// `throngway/vision`: from pixels to shapes, and from shapes to things. It needs no simulation, and runs in browsers and in Node.
export { see, type Perception, type SeeOptions } from './vision/see.ts';

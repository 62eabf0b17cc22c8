// `throngway/node`: what needs a file system.
export { loadScenario } from './import/loading/load.ts';
export { loadRatings } from './import/loading/ratings.ts';

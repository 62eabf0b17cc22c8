// `throngway/files`: loading scenarios from wherever their files are kept. It runs in browsers and in Node.
export { filesInMemory, type Files } from './import/loading/files.ts';
export { inspectFile, inspectWorld } from './import/loading/inspection.ts';
export type { InspectedWorld, Inspection, Meaning } from './import/loading/inspection.ts';
export { loadScenario, type FileKind } from './import/loading/load.ts';
export { populate, type PeopleOptions, type Populated } from './inhabitants/populate.ts';

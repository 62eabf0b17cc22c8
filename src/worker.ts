// `throngway/worker`: a simulation off a page's main thread.
export { createSimulationInWorker, restoreSimulationInWorker, type WorkerSimulation } from './worker/remote.ts';
export type { WorkerFrame } from './worker/host.ts';
export { InputError } from './engine/core/input/input-error.ts';

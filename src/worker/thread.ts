// The worker's own script.
import { expose } from 'comlink';
import { createSimulation, restoreSimulation } from '../simulate.ts';
import { Host } from './host.ts';

expose(new Host({ create: createSimulation, restore: restoreSimulation }));

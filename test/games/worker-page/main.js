import * as engine from 'throngway';
import { Throng } from 'throngway/three';
import * as worker from 'throngway/worker';

Object.assign(window, engine, worker, { Throng });
requestAnimationFrame(() => {});

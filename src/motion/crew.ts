// Worker threads that share a step's batches with the calling thread. Only Node has them.
import type * as WorkerThreads from 'node:worker_threads';

/** The words that the threads signal by: batches not yet taken, batches not yet done, and whether one has failed. */
const [UNTAKEN, UNDONE, FAILED] = [0, 1, 2];

// A worker that starts late or wakes late finds no batch left, so nobody ever waits for one to be ready.
const WORKER = `
const { module, memory, signals, thread } = process.getBuiltinModule('node:worker_threads').workerData;
const { move } = new WebAssembly.Instance(module, { env: { memory } }).exports;
for (;;) {
  const untaken = Atomics.load(signals, ${UNTAKEN});
  if (untaken === 0) Atomics.wait(signals, ${UNTAKEN}, 0);
  else if (Atomics.compareExchange(signals, ${UNTAKEN}, untaken, untaken - 1) === untaken) {
    try {
      move(thread, untaken - 1);
    } catch {
      Atomics.store(signals, ${FAILED}, 1);
    }
    if (Atomics.sub(signals, ${UNDONE}, 1) === 1) Atomics.notify(signals, ${UNDONE});
  }
}`;

const workerThreads = (): typeof WorkerThreads | undefined =>
  globalThis.process?.getBuiltinModule?.('node:worker_threads');

export const hasThreads = (): boolean => workerThreads() !== undefined;

export class Crew {
  private readonly signals = new Int32Array(new SharedArrayBuffer(12));
  private readonly workers: WorkerThreads.Worker[];

  /** The calling thread is number 0 of `threads`. */
  constructor(module: WebAssembly.Module, memory: WebAssembly.Memory, threads: number) {
    const { Worker } = workerThreads()!;
    this.workers = Array.from({ length: threads - 1 }, (_, i) => {
      const workerData = { module, memory, signals: this.signals, thread: i + 1 };
      const worker = new Worker(WORKER, { eval: true, workerData, execArgv: [] });
      worker.unref();
      return worker;
    });
  }

  /** Returns once every batch has been moved, by a worker or by `move`. */
  share(batches: number, move: (thread: number, batch: number) => void): void {
    const { signals } = this;
    Atomics.store(signals, UNDONE, batches);
    Atomics.store(signals, UNTAKEN, batches);
    Atomics.notify(signals, UNTAKEN);
    for (let untaken = batches; untaken > 0; untaken = Atomics.load(signals, UNTAKEN)) {
      if (Atomics.compareExchange(signals, UNTAKEN, untaken, untaken - 1) !== untaken) continue;
      move(0, untaken - 1);
      Atomics.sub(signals, UNDONE, 1);
    }
    for (let undone; (undone = Atomics.load(signals, UNDONE)) > 0;) Atomics.wait(signals, UNDONE, undone);
    if (Atomics.exchange(signals, FAILED, 0)) throw new Error('The motion kernel failed on a worker thread.');
  }

  dismiss(): void {
    for (const worker of this.workers) void worker.terminate();
  }
}

// Worker threads that take the kernel's tasks: in Node, and in a page that is cross-origin isolated.
import type * as WorkerThreads from 'node:worker_threads';

/** It is given the module, the shared memory, its thread's number, and a word in which to say that it has failed. */
const WORKER_LOOP = `({ module, memory, thread, failed }) => {
  const { work, rest } = new WebAssembly.Instance(module, { env: { memory } }).exports;
  try {
    for (;;) if (!work(thread)) rest();
  } catch {
    Atomics.store(failed, 0, 1);
  }
}`;

const workerThreads = (): typeof WorkerThreads | undefined =>
  globalThis.process?.getBuiltinModule?.('node:worker_threads');

export const hasThreads = (): boolean => workerThreads() !== undefined || globalThis.crossOriginIsolated === true;

function startWorker(workerData: object): { terminate(): unknown } {
  const threads = workerThreads();
  if (threads) {
    const source = `(${WORKER_LOOP})(process.getBuiltinModule('node:worker_threads').workerData)`;
    const worker = new threads.Worker(source, { eval: true, workerData, execArgv: [] });
    worker.unref();
    return worker;
  }
  const url = URL.createObjectURL(
    new Blob([`onmessage = ({ data }) => (${WORKER_LOOP})(data)`], { type: 'text/javascript' }),
  );
  const worker = new Worker(url);
  URL.revokeObjectURL(url);
  worker.postMessage(workerData);
  return worker;
}

export class WorkerPool {
  private readonly failed = new Int32Array(new SharedArrayBuffer(4));
  private readonly workers: ReturnType<typeof startWorker>[];

  /** The calling thread is number 0 of `threads`. */
  constructor(module: WebAssembly.Module, memory: WebAssembly.Memory, threads: number) {
    const { failed } = this;
    this.workers = Array.from({ length: threads - 1 }, (_, i) =>
      startWorker({ module, memory, thread: i + 1, failed }),
    );
  }

  check(): void {
    if (Atomics.load(this.failed, 0)) throw new Error('The motion kernel failed on a worker thread.');
  }

  terminate(): void {
    for (const worker of this.workers) worker.terminate();
  }
}

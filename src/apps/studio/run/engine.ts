// The page's end of the worker.
import { wrap, type Remote } from 'comlink';
import type { Resolution } from '../engine/resolving.ts';
import type { Engine } from '../engine/worker.ts';
import type { Content } from '../engine/workspace-files.ts';
import { isBinaryFile } from '../files/bytes.ts';
import { readFiles, shelf } from '../files/keeping.ts';
import { useWorkspace } from '../files/workspace.ts';
import { warn } from '../shell/view.ts';

export class EngineLink {
  readonly engine: Remote<Engine>;
  private readonly worker: Worker;
  /** For each file, its text or the version of its stored form. */
  private sent = new Map<string, string>();

  constructor() {
    const name = shelf.isFolder ? 'served' : 'static';
    this.worker = new Worker(new URL('../engine/worker.ts', import.meta.url), { type: 'module', name });
    this.worker.onerror = ({ message }) =>
      warn(`The engine has stopped. Reload the page: your edits are kept. ${message ?? ''}`);
    this.engine = wrap(this.worker);
  }

  /** Reads a file as the workspace has it now. */
  async load(file = useWorkspace.getState().current): Promise<Resolution> {
    let bytes: [string, Content][] = [];
    for (;;) {
      const resolution = await this.engine.load(file, [...this.changes(), ...bytes]);
      const { lacking } = resolution;
      if (lacking.length === 0) return resolution;
      await readFiles(lacking.filter((path) => !isBinaryFile(path)));
      const read = async (path: string): Promise<[string, Content]> => [path, (await shelf.read(path)).bytes];
      bytes = await Promise.all(lacking.filter(isBinaryFile).map(read));
    }
  }

  close(): void {
    this.worker.terminate();
  }

  private changes(): [string, Content?][] {
    const { files, stored } = useWorkspace.getState();
    const contents = new Map<string, { mark: string; content: Content }>([
      ...stored.map(({ path, size, version }) => [path, { mark: `\0${version}`, content: size }] as const),
      ...Object.entries(files).map(([path, { text }]) => [path, { mark: text, content: text }] as const),
    ]);
    const { sent } = this;
    this.sent = new Map([...contents].map(([path, { mark }]) => [path, mark]));
    return [...new Set([...sent.keys(), ...contents.keys()])]
      .filter((path) => sent.get(path) !== contents.get(path)?.mark)
      .map((path) => [path, contents.get(path)?.content]);
  }
}

// The workspace's files, with their unsaved edits, as the loader reads them.
import { filesInMemory, type Files } from '../../../files.ts';

/** Its text or bytes, or only its size if it has not been read from the shelf yet. */
export type Content = string | Uint8Array | number;

/** The loader asks without waiting, which a worker may do. */
function fetchInstalled(name: string): string {
  const request = new XMLHttpRequest();
  request.open('GET', `/installed/${name}`, false);
  request.send();
  if (request.status !== 200) throw new Error(`The studio’s server did not give ${name}.`);
  return request.responseText;
}

export class WorkspaceFiles implements Files {
  /** What the loader has read, whether or not it was at hand. */
  readonly asked = new Set<string>();
  /** The sizes of those that are not at hand. They read as empty; the page then fetches them, and loads again. */
  readonly unread = new Map<string, number>();
  readonly installed: Files['installed'];
  private readonly contents = new Map<string, string | Uint8Array>();
  private readonly memory = filesInMemory(this.contents);
  readonly list = this.memory.list;
  readonly realPath = this.memory.realPath;

  /** A static site has no installed data. */
  constructor(isServed: boolean) {
    const fetched = new Map<string, string>();
    if (isServed) this.installed = (name) => fetched.get(name) ?? fetched.set(name, fetchInstalled(name)).get(name)!;
  }

  /** A file without content has gone. */
  set(path: string, content?: Content): void {
    this.unread.delete(path);
    if (typeof content === 'number') this.unread.set(path, content);
    if (content === undefined) this.contents.delete(path);
    else this.contents.set(path, typeof content === 'number' ? '' : content);
  }

  stat(path: string): ReturnType<Files['stat']> {
    const size = this.unread.get(this.realPath(path));
    return size === undefined ? this.memory.stat(path) : { type: 'file', size };
  }

  read(path: string): Uint8Array {
    const bytes = this.memory.read(path);
    this.asked.add(this.realPath(path));
    return bytes;
  }
}

/** The page names the worker for where it came from. */
export const files = new WorkspaceFiles(self.name === 'served');

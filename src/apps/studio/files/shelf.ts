// Where files are kept: in the folder that `throngway studio` serves, or else in the browser.
import { del, entries, get, update } from 'idb-keyval';
import type { Listing, StoredFile } from '../../server/studio/listing.ts';
import { FILES, type KeptFile } from './browser-store.ts';

export interface Shelf {
  /** Tells the drafts of one folder from those of another. */
  id: string;
  name: string;
  isFolder: boolean;
  list(): Promise<StoredFile[]>;
  read(path: string): Promise<{ bytes: Uint8Array; version: string }>;
  /** Gives the new version, or nothing if the file no longer has the one expected. A new file expects none. */
  write(path: string, bytes: Uint8Array<ArrayBuffer>, expected: string | undefined): Promise<string | undefined>;
  /** Says whether it had the version expected, and so has gone. */
  delete(path: string, expected: string): Promise<boolean>;
}

const CHANGED_MEANWHILE = 412;

async function ask(url: string, request?: RequestInit): Promise<Response> {
  const response = await fetch(url, { cache: 'no-store', ...request }).catch(() => {
    throw new Error('The studio’s server does not answer.');
  });
  if (!response.ok && response.status !== CHANGED_MEANWHILE) throw new Error(await response.text());
  return response;
}

function folderShelf({ id, name }: Listing): Shelf {
  const urlOf = (path: string): string => `file?${new URLSearchParams({ path, folder: id })}`;
  return {
    id,
    name,
    isFolder: true,
    async list() {
      const listing: Listing = await (await ask('folder.json')).json();
      if (listing.id !== id) throw new Error('The server now has another folder open. Reload the page.');
      return listing.files;
    },
    async read(path) {
      const response = await ask(urlOf(path));
      return { bytes: new Uint8Array(await response.arrayBuffer()), version: response.headers.get('ETag')! };
    },
    async write(path, body, expected) {
      const headers: HeadersInit = expected ? { 'If-Match': expected } : {};
      const response = await ask(urlOf(path), { method: 'PUT', headers, body });
      return response.ok ? response.headers.get('ETag')! : undefined;
    },
    delete: async (path, expected) =>
      (await ask(urlOf(path), { method: 'DELETE', headers: { 'If-Match': expected } })).ok,
  };
}

function browserShelf(): Shelf {
  return {
    id: 'browser',
    name: 'This browser',
    isFolder: false,
    list: async () =>
      (await entries<string, KeptFile>(FILES)).map(([path, { bytes, version }]) => ({
        path,
        size: bytes.length,
        version,
      })),
    read: async (path) => (await get<KeptFile>(path, FILES))!,
    async write(path, bytes, expected) {
      let version: string | undefined;
      const replace = (old?: KeptFile): KeptFile =>
        old && old.version !== expected ? old : { bytes, version: (version = String(Number(expected ?? 0) + 1)) };
      await update(path, replace, FILES);
      // Otherwise a browser that is short of room may clear them.
      void navigator.storage?.persist();
      return version;
    },
    async delete(path, expected) {
      const isUnchanged = (await get<KeptFile>(path, FILES))?.version === expected;
      if (isUnchanged) await del(path, FILES);
      return isUnchanged;
    },
  };
}

/** The static site's `folder.json` holds null. */
export async function openShelf(): Promise<Shelf> {
  const listing: Listing | null = await (await ask('folder.json')).json();
  return listing ? folderShelf(listing) : browserShelf();
}

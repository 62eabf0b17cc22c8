// All that the studio keeps in the browser. Each name ends in the version of its format, and later releases must read it.
import { createStore } from 'idb-keyval';

/** Unsaved edits: a `KeptDraft` under the shelf's id and the file's path. */
export const DRAFTS = createStore('throngway-drafts-1', 'drafts');

export interface KeptDraft {
  text: string;
  /** What the text was when last read or saved, or what the example says. A new file has none. */
  base?: string;
  /** Of the stored file that `base` came from. */
  version?: string;
  hasCrLf?: boolean;
}

/** The saved files of a static site: a `KeptFile` under its path. */
export const FILES = createStore('throngway-files-1', 'files');

export interface KeptFile {
  bytes: Uint8Array;
  version: string;
}

/** In local storage: `dark` or `light`. */
export const THEME_KEY = 'throngway-theme-1';

/** In local storage: the path of the file that was last open on a shelf. */
export const openFileKey = (shelfId: string): string => `throngway-open-1 ${shelfId}`;

/** In local storage: the changes to a scenario's runs that it does not hold, as a JSON list of `TimedAct`. */
export const changesKey = (shelfId: string, path: string): string => `throngway-changes-1 ${shelfId} ${path}`;

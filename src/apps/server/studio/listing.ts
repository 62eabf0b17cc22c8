// What the studio's server tells its page of the folder.

export interface StoredFile {
  /** From the folder, with forward slashes. */
  path: string;
  size: number;
  /** Changes whenever the file does. */
  version: string;
}

export interface Listing {
  /** Browsers keep unsaved edits under it, so it is the same for a folder in every release. */
  id: string;
  name: string;
  files: StoredFile[];
}

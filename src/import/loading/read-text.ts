import { disk } from './disk.ts';
import { readSource } from './source.ts';

/** A file's text as the loader reads it. Throws an `InputError` if it is missing, too large or no text. */
export const readText = (path: string): string => readSource(disk, path).text;

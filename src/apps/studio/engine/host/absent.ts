// Stands in for what the loader's modules import and a browser cannot do.
import { refuse } from '../../../../engine/core/input/input-error.ts';

export const readStore = (): never =>
  refuse([], 'the studio cannot read a database: open the copy that `throngway check --out FILE` writes');

export const mkdirSync = (): never => refuse([], 'loading writes no files');

export const writeWhole = mkdirSync;

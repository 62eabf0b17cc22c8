// Floor plans, with the files beside them.
import { dirname, isAbsolute, join } from 'pathe';
import { LIMITS } from '../../engine/core/input/limits.ts';
import { decodeText } from '../../text/decode.ts';
import { isPlanFile } from '../plans/import-plan.ts';
import { PlanFile } from '../plans/plan-file.ts';
import type { Files } from './files.ts';
import { requireFile, type Place } from './source.ts';

const sizeOf = (files: Files, file: string): number | undefined => {
  const stats = files.stat(file);
  return stats?.type === 'file' ? stats.size : undefined;
};

/** A `.json` file is a plan if it holds GeoJSON or a Tiled map. */
export function isPlan(files: Files, file: string): boolean {
  const isJson = /\.json$/i.test(file) && (sizeOf(files, file) ?? Infinity) <= LIMITS.planBytes;
  return isPlanFile(file, isJson ? decodeText(files.read(file), file, 'utf-8') : '');
}

export function openPlan(files: Files, file: string, namedAt?: Place): PlanFile {
  const read = (path: string, place?: Place): Uint8Array => {
    requireFile(files, path, LIMITS.planBytes, place);
    return files.read(path);
  };
  const [bytes, folder] = [read(file, namedAt), dirname(file)];
  return new PlanFile(file, bytes, {
    filesBeside: files.list(folder).sort(),
    readBeside(written) {
      const path = isAbsolute(written) ? written : join(folder, written);
      return sizeOf(files, path) === undefined ? undefined : read(path);
    },
  });
}

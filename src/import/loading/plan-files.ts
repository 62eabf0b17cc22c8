// Floor plans on disk, with the files beside them.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { LIMITS } from '../../engine/core/input/limits.ts';
import { decodeText } from '../../text/decode.ts';
import { isPlanFile } from '../plans/import-plan.ts';
import { PlanFile } from '../plans/plan-file.ts';
import { requireFile, type Place } from './source.ts';

const sizeOf = (file: string): number | undefined => {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats?.isFile() ? stats.size : undefined;
};

/** A `.json` file is a plan if it holds GeoJSON or a Tiled map. */
export function isPlan(file: string): boolean {
  const isJson = /\.json$/i.test(file) && (sizeOf(file) ?? Infinity) <= LIMITS.planBytes;
  return isPlanFile(file, isJson ? decodeText(readFileSync(file), file, 'utf-8') : '');
}

export function openPlan(file: string, namedAt?: Place): PlanFile {
  const read = (path: string, place?: Place): Uint8Array => {
    requireFile(path, LIMITS.planBytes, place);
    return new Uint8Array(readFileSync(path));
  };
  const [bytes, folder] = [read(file, namedAt), dirname(file)];
  return new PlanFile(file, bytes, {
    filesBeside: readdirSync(folder).sort(),
    readBeside(written) {
      const path = isAbsolute(written) ? written : join(folder, written);
      return sizeOf(path) === undefined ? undefined : read(path);
    },
  });
}

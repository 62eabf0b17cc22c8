// Puts the slices of the FDS cases that a scenario's `smoke` names in their places.
import { dirname, join } from 'pathe';
import { fieldKey } from '../../engine/core/input/fields.ts';
import { parse } from '../../engine/core/input/parse.ts';
import { height } from '../../engine/world/schema.ts';
import type { SliceSpec } from '../../engine/world/smoke-schema.ts';
import { slicesListedIn } from '../fds/case.ts';
import { SliceFile } from '../fds/slice-file.ts';
import { isOfUse, slicesOver } from '../fds/slices.ts';
import type { Files } from './files.ts';
import { fileNamedBy } from './references.ts';
import { readSource, refuseAt, requireFile } from './source.ts';
import { entryOf, locating, plainData, rowsOf, treeOf, type Tree } from './tree.ts';

type Floors = Parameters<typeof slicesOver>[0];

async function floorsOf(world: Tree | undefined): Promise<Floors> {
  const written = entryOf(world, 'floors')?.content;
  const floors = [];
  for (const [name, floor] of written instanceof Map ? written : []) {
    const elevation = entryOf(floor, 'elevation');
    floors.push({
      name,
      elevation: elevation ? await locating(elevation, () => parse(height, elevation.content ?? 0)) : 0,
    });
  }
  return entryOf(world, 'walkable') || floors.length === 0 ? [{ name: undefined, elevation: 0 }, ...floors] : floors;
}

function originOf(written: Tree | undefined): number[] {
  const origin = written ? plainData(written) : [0, 0];
  const isPoint = Array.isArray(origin) && [2, 3].includes(origin.length) && origin.every(Number.isFinite);
  return isPoint ? origin : refuseAt(written!, 'expected [x, y] or [x, y, z]');
}

function readCase(files: Files, named: Tree, floors: Floors, origin: number[]): SliceSpec[] {
  const index = fileNamedBy(named);
  const listed = slicesListedIn(readSource(files, index, named).text);
  if (listed.length === 0)
    refuseAt(named, `"${index}" lists no slices: give the .smv file of a case that has &SLCF lines`);
  const opened = listed.filter(isOfUse).flatMap((entry) => {
    const path = join(dirname(index), entry.file);
    requireFile(files, path, Infinity, named);
    const read = (offset: number, length: number): Uint8Array =>
      files.readPart?.(path, offset, length) ?? files.read(path).subarray(offset, offset + length);
    const part = {
      size: files.stat(path)!.size,
      read,
      refuse: (fault: string) => refuseAt(named, `"${path}" ${fault}`),
    };
    const mesh =
      entry.mesh ?? refuseAt(named, `"${index}" does not describe the mesh of the slice on its line ${entry.line}`);
    const file = new SliceFile(part, mesh, entry.isCentred);
    return file.coversGround && file.frames > 0 ? { entry, file } : [];
  });
  const slices = slicesOver(floors, opened, origin) ?? refuseAt(named, `"${index}" has too many slices to hold`);
  if (slices.some(({ quantity }) => quantity === 'extinction')) return slices;
  const has = [...new Set(listed.map(({ quantity }) => quantity))].join(', ');
  return refuseAt(
    named,
    `"${index}" has no horizontal slice of EXTINCTION COEFFICIENT above any floor; its slices are of ${has}`,
  );
}

export async function includeFires(files: Files, scenario: Tree): Promise<void> {
  const smoke = entryOf(scenario, 'smoke');
  for (const entry of smoke ? rowsOf(smoke) : []) {
    const named = entryOf(entry, 'fds');
    if (!named || entryOf(entry, 'slices')) continue;
    const slices = readCase(
      files,
      named,
      await floorsOf(entryOf(scenario, 'world')),
      originOf(entryOf(entry, 'origin')),
    );
    const kept = [...(entry.content as Map<string, Tree>)].filter(([key]) => fieldKey(key) !== 'origin');
    const defined = slices.map(({ floor, ...slice }) => ({ ...slice, ...(floor !== undefined && { floor }) }));
    entry.content = new Map([...kept, ['slices', treeOf(defined, named)]]);
  }
}

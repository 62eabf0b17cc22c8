// The ground of a level that names no floor: all that can be walked to over steps and slopes, laid flat.
import { BoxIndex } from '../../../engine/core/geometry/box-index.ts';
import { inflate, intersect, subtract, unite } from '../../../engine/core/geometry/clipping.ts';
import { areaOf, boundsOf, boxAround, type Region } from '../../../engine/core/geometry/region.ts';
import { addTo, remembering } from '../../../engine/core/numeric/maps.ts';
import { Atlas } from '../atlas.ts';
import { Groups } from '../parts.ts';
import { best, middleOf, piecesOf } from '../shapes.ts';
import type { Piece } from './gltf-pieces.ts';
import type { Triangle, Vertex } from './gltf-scene.ts';
import { cutAt, footprintOf, HEADROOM, heightOf, shadowOf, spanOf, STEP, upwardness } from './gltf-surfaces.ts';

/** Metres: the heights that count as one, and the widest crack between two treads. */
const [BAND, CRACK] = [0.1, 0.03];
/** Slopes are cut into at most so many strips. */
const MOST_STRIPS = 200_000;

/** A connected piece of ground at one height. */
export interface Terrace {
  height: number;
  region: Region;
}

const bandOf = (z: number): number => Math.round(z / BAND);
const areaIn = (terraces: readonly Terrace[]): number => areaOf(terraces.flatMap(({ region }) => region));
const indexOf = (terraces: Terrace[]): BoxIndex<Terrace> => new BoxIndex(terraces, ({ region }) => boundsOf(region));

function terracesIn(treads: readonly Triangle[]): Terrace[] {
  const bands = new Map<number, Vertex[][]>();
  let strips = 0;
  for (const tread of treads) {
    const { low, high } = spanOf([tread]);
    if ((strips += bandOf(high) - bandOf(low)) > MOST_STRIPS) return [];
    for (let band = bandOf(low); band <= bandOf(high); band++)
      addTo(bands, band, low === high ? tread : cutAt(cutAt(tread, (band - 0.5) * BAND, 1), (band + 0.5) * BAND, -1));
  }
  return [...bands].flatMap(([band, rings]) =>
    piecesOf(shadowOf(rings)).map((region) => ({ height: band * BAND, region })),
  );
}

/** For each terrace, those that are a step from it, and those so far above or below that both can be stood on. */
function neighboursOf(terraces: Terrace[]): Record<'steps' | 'storeys', Map<Terrace, Terrace[]>> {
  const found = { steps: new Map<Terrace, Terrace[]>(), storeys: new Map<Terrace, Terrace[]>() };
  const [index, atlases] = [indexOf(terraces), new Map(terraces.map((each) => [each, new Atlas(each.region)]))];
  for (const terrace of terraces) {
    const [rim, area] = [inflate(terrace.region, CRACK), areaOf(terrace.region)];
    for (const other of index.touching(boundsOf(rim))) {
      const rise = terrace.height - other.height;
      const isStep = rise > 0 && rise < STEP + BAND / 2;
      if (!isStep && rise < HEADROOM) continue;
      const shared = areaOf(atlases.get(other)!.sharedWith(isStep ? rim : terrace.region));
      if (shared <= (isStep ? 0 : Math.min(0.2 * area, 0.2 * areaOf(other.region), 4))) continue;
      addTo(found[isStep ? 'steps' : 'storeys'], terrace, other);
      addTo(found[isStep ? 'steps' : 'storeys'], other, terrace);
    }
  }
  return found;
}

/** The largest ground that hangs together and is no roof, spreading from its largest terrace and never over itself. */
export function walkedGround(treads: readonly Triangle[], pieces: readonly Piece[]): Terrace[] {
  const terraces = terracesIn(treads);
  const { steps, storeys } = neighboursOf(terraces);
  const [groups, grounds] = [new Groups<Terrace>(), new Map<Terrace, Terrace[]>()];
  for (const [terrace, others] of steps) for (const other of others) groups.join(terrace, other);
  for (const terrace of terraces) addTo(grounds, groups.of(terrace), terrace);
  // A roof, or an upper storey, has nearly as much to stand on beneath it.
  const isOver = (terrace: Terrace): boolean =>
    areaIn(storeys.get(terrace)?.filter(({ height }) => height < terrace.height) ?? []) > 0.3 * areaIn([terrace]);
  const ceilings = new BoxIndex(
    pieces.flatMap(({ triangles }) => triangles.filter((triangle) => upwardness(triangle) < -0.5)),
    (triangle) => boundsOf([triangle]),
  );
  const isIndoors = ({ height, region }: Terrace): boolean =>
    ceilings.touching(boxAround(middleOf(region), 0)).some((ceiling) => heightOf(ceiling) > height + HEADROOM);
  const merit = remembering(
    (terrace: Terrace) => areaIn([terrace]) * (!isOver(terrace) ? 1 : isIndoors(terrace) ? 0.5 : 0),
  );
  const chosen = best(grounds.values(), (ground) => ground.reduce((total, terrace) => total + merit(terrace), 0));
  const first = best(chosen ?? [], merit);
  const taken = new Set(first ? [first] : []);
  for (const terrace of taken)
    for (const next of steps.get(terrace) ?? [])
      if (!storeys.get(next)?.some((other) => taken.has(other))) taken.add(next);
  return [...taken];
}

/** What stands in the way on each terrace, the faces of higher ones included. */
export function wallsOn(terraces: Terrace[], pieces: readonly Piece[]): Region[] {
  const faces = new BoxIndex(
    pieces.flatMap((piece) => piece.triangles.map((triangle) => ({ piece, triangle, top: spanOf([triangle]).high }))),
    ({ triangle }) => boundsOf([triangle]),
  );
  const index = indexOf(terraces);
  return terraces.map(({ height, region }) => {
    const higher = index.touching(boundsOf(region)).filter((other) => other.height > height);
    const bare = inflate(
      subtract(
        region,
        higher.map((other) => other.region),
      ),
      CRACK / 2,
    );
    const [ground, near] = [height + 0.51 * BAND, new Map<Piece, Triangle[]>()];
    for (const { piece, triangle, top } of faces.touching(boundsOf(bare)))
      if (top > ground + STEP) addTo(near, piece, triangle);
    return intersect(unite([...near.values()].map((triangles) => footprintOf(triangles, ground, []))), bare);
  });
}

// Knowing by shapes. The picture is all that the recognition is given: it yields kinds, bearings and sizes.
import { along, distance } from '../core/geometry/region.ts';
import { isLevelWith, type Spot } from '../surface/spot.ts';
import type { Entity } from '../world/entity.ts';
import type { World } from '../world/world.ts';
import type { Beliefs } from './beliefs.ts';
import { AT_HAND, turned, type Cone } from './cone.ts';
import { lookOf } from '../../vision/look.ts';
import { holds, type Memory } from './memory.ts';
import { directionAt } from './rays.ts';
import { recognise, type Match } from '../../vision/recognition.ts';
import type { Familiar, Scenery } from './scenery.ts';
import { perceive, type Percept } from '../../vision/shapes/perceive.ts';
import type { Pixels } from '../../vision/shapes/pixels.ts';
import { isSurface, View } from './view.ts';

/** Pixels across. Nothing smaller has a type. */
const SMALLEST = 4;
const MOST_TURNS = 8;

export function readPicture(
  pixels: Pixels,
  { repertoire }: Scenery,
): { percept: Percept; matches: Match<Familiar>[][] } {
  const percept = perceive(pixels, isSurface);
  return { percept, matches: recognise(percept, repertoire) };
}

/** Its bearing is its column, and its distance follows from how large its kind is known to be. */
function placeOf({ cone, focal, width }: View, { x, scale }: Match): Spot {
  const magnified = (focal * cone.microscope) / scale;
  const metres = magnified < AT_HAND ? magnified : focal / scale;
  return { ...along(cone, directionAt(cone, (x - width / 2) / focal), metres), z: cone.z };
}

export class Perceiving {
  constructor(
    private readonly world: World,
    private readonly beliefs: Beliefs,
  ) {}

  look(memory: Memory, scenery: Scenery, cone: Cone, allRound: boolean): void {
    const turns = allRound ? Math.min(Math.ceil((2.2 * Math.PI) / cone.angle), MOST_TURNS) : 1;
    for (let turn = 0; turn < turns && cone.length > 0; turn++) {
      const view = new View(scenery, turned(cone, (2 * Math.PI * turn) / turns));
      // A picture with nothing new in it would teach nothing, and is not drawn.
      const isNew = view.cutouts.some((cutout) => {
        const { entity, look, scale } = cutout;
        const typed = look?.parts.filter(({ extent }) => extent * scale > SMALLEST) ?? [];
        return (
          typed.length > 0 &&
          2 * typed.length >= look!.parts.length &&
          !holds(memory.known, entity.id) &&
          view.shows(cutout)
        );
      });
      const { matches = [] } = isNew ? readPicture(view.draw(), scenery) : {};
      for (const alike of matches) this.takeIn(memory, view, alike);
    }
  }

  /** One thing, as each of the kinds that look like that. It is believed to be there, whether or not it is. */
  private takeIn(memory: Memory, view: View, matches: readonly Match<Familiar>[]): void {
    const { beliefs } = this;
    const meanings = new Set(matches.flatMap(({ known }) => known.example.nature.pointsTo?.join('\n') ?? []));
    for (const match of matches) {
      const { example, look, kind } = match.known;
      const place = placeOf(view, match);
      const doubt = 0.5 + 0.75 * look.size + 0.1 * distance(place, view.cone);
      const isIt = ({ nature, spec }: Entity): boolean =>
        (spec.kind ?? spec.name) === kind &&
        nature.look !== undefined &&
        lookOf(nature.look).signature === look.signature;
      const there = this.world.directory.vicinity.around(place, doubt).find(isIt);
      if (example.nature.pointsTo && meanings.size === 1) beliefs.readSign(memory, example.nature.pointsTo, place);
      if (there) beliefs.hearOf(memory, there);
      else if (
        !memory.stale.some(
          (belief) => belief.name === kind && isLevelWith(belief, place) && distance(belief, place) < 2 * doubt,
        )
      )
        beliefs.imagine(memory, { ...beliefs.impressions.get(example.id)!, ...place, entity: 0, name: kind });
    }
  }
}

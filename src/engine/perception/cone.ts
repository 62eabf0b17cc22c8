// The vision cone of "Agent's perception method for two-dimensional shapes": an angle, a length and a direction.
import { EYES } from '../agents/knowledge.ts';
import type { Agent, Population } from '../agents/population.ts';
import type { Attribute } from '../core/expression/vocabulary.ts';
import type { Steering } from '../locomotion/steering.ts';
import type { Spot } from '../surface/spot.ts';
import { cos, sin } from '../core/numeric/portable-math.ts';

export interface Cone extends Spot {
  /** Its direction, as a unit vector. */
  dx: number;
  dy: number;
  /** Radians from edge to edge, and metres. Both are 0 with closed eyes. */
  angle: number;
  length: number;
  microscope: number;
}

/** Metres within which a thing can be touched, or put under a microscope. */
export const AT_HAND = 1.5;
/** The share of its angle and its length that a cone loses when its owner is tired out. */
const WEARINESS = 0.3;
export const DEGREE = Math.PI / 180;

/** Metres. A thing that seems smaller than this is not made out. */
export const DISCERNIBLE = 0.5;

/** The size that a thing would need to have at the far end of the cone, to seem as large as it does. */
export const apparentSize = ({ length, microscope }: Cone, size: number, metres: number): number =>
  (size * length * (metres < AT_HAND ? microscope : 1)) / metres;

/** A number from 1 that stays the same while a cone hardly moves, turns or changes. */
export function stanceOf({ x, y, z, dx, dy, angle, length, microscope }: Cone): number {
  const mixed = (hash: number, value: number): number => Math.imul(hash, 1021) + Math.round(value);
  const place = mixed(mixed(Math.round(z), 3 * x), 3 * y);
  const facing = mixed(mixed(place, 4 * dx), 4 * dy);
  return 1 + (mixed(mixed(mixed(facing, 5 * angle), length), microscope) & 0xfffffff);
}

export function turned(cone: Cone, radians: number): Cone {
  const [c, s] = [cos(radians), sin(radians)];
  return { ...cone, dx: c * cone.dx - s * cone.dy, dy: s * cone.dx + c * cone.dy };
}

type Trait = keyof typeof EYES | 'tiredness';

export class Eyes {
  /** Those that the vocabulary had when it last grew. */
  private attributes = {} as Record<Trait, Attribute | undefined>;
  private vocabularySize = 0;

  constructor(
    private readonly population: Population,
    private readonly steering: Steering,
  ) {}

  searchTimeOf({ slot }: Agent): number {
    return this.value(slot, this.traits().searchTime, EYES.searchTime.usual);
  }

  coneOf({ slot }: Agent): Cone {
    const traits = this.traits();
    const { position } = this.population.bodies;
    const { facing } = this.steering.walks;
    const angle = this.value(slot, traits.visionAngle, EYES.visionAngle.usual);
    const range = this.value(slot, traits.visionRange, EYES.visionRange.usual);
    const isBlind = angle === 0 || range === 0 || this.value(slot, traits.eyesClosed, 0) !== 0;
    const share = isBlind ? 0 : 1 - WEARINESS * this.value(slot, traits.tiredness, 0);
    const hasMoved = facing[2 * slot] !== 0 || facing[2 * slot + 1] !== 0;
    const cone = {
      x: position[3 * slot],
      y: position[3 * slot + 1],
      z: position[3 * slot + 2],
      dx: hasMoved ? facing[2 * slot] : 1,
      dy: facing[2 * slot + 1],
      angle: share * angle * DEGREE,
      length: share * Math.min(range * this.value(slot, traits.telescope, 1), EYES.visionRange.most),
      microscope: this.value(slot, traits.microscope, 1),
    };
    const gaze = this.value(slot, traits.gaze, 0);
    return gaze === 0 ? cone : turned(cone, gaze * DEGREE);
  }

  private traits(): Eyes['attributes'] {
    const { vocabulary } = this.population;
    if (vocabulary.attributes.agent.length === this.vocabularySize) return this.attributes;
    this.vocabularySize = vocabulary.attributes.agent.length;
    const found = [...Object.keys(EYES), 'tiredness'].map((name) => [name, vocabulary.find('agent', name)]);
    return (this.attributes = Object.fromEntries(found) as Eyes['attributes']);
  }

  private value(slot: number, attribute: Attribute | undefined, usual: number): number {
    return attribute ? this.population.valueOf(slot, attribute) : usual;
  }
}

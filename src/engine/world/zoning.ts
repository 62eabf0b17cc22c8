// The entities that have a rule for crossing them, sorted by what the rule is.
import { allHold } from '../core/expression/compiler.ts';
import type { Scope } from '../core/expression/scope.ts';
import { BoxIndex } from '../core/geometry/box-index.ts';
import { boxAround } from '../core/geometry/region.ts';
import { addTo } from '../core/numeric/maps.ts';
import { covers, type Spot } from '../surface/spot.ts';
import type { Entity } from './entity.ts';

export const isZone = ({ admits, nature, spec }: Entity): boolean =>
  admits.length > 0 || nature.pace !== undefined || nature.flow !== undefined || spec.oneWay !== undefined;

function byWhomTheyAdmit(gates: readonly Entity[]): Entity[][] {
  const groups = new Map<Entity | string, Entity[]>();
  for (const gate of gates) {
    const readsOnlyAgent = gate.admits.every(({ reads }) => reads.every(({ of }) => of === 'agent'));
    addTo(groups, readsOnlyAgent ? gate.nature.admits!.texts.join('\n') : gate, gate);
  }
  return [...groups.values()];
}

/** It is made anew when a zone comes, goes or moves. */
export class Zoning {
  /** The entities that admit only some. */
  readonly barriers: Entity[];
  /** Those of them that are open or shut for everyone alike. */
  readonly doors: Entity[];
  /** The rest, in groups that admit the same people. */
  readonly gates: Entity[][];
  /** The barriers of the kind `hazard`. */
  readonly hazards: Entity[];
  /** The entities that cap the flow into them. */
  readonly meters: Entity[];
  readonly slowZones: BoxIndex<Entity>;
  /** The barriers and the meters, which are walls to some, and their ids. */
  readonly fences: BoxIndex<Entity>;
  readonly fenceIds: Set<number>;

  constructor(zoned: readonly Entity[]) {
    this.barriers = zoned.filter(({ admits }) => admits.length > 0);
    this.doors = this.barriers.filter(({ nature }) => nature.admits === undefined);
    this.gates = byWhomTheyAdmit(this.barriers.filter(({ nature }) => nature.admits !== undefined));
    this.hazards = this.barriers.filter(({ nature }) => nature.lineage.has('hazard'));
    this.meters = zoned.filter(({ nature }) => nature.flow !== undefined);
    this.slowZones = new BoxIndex(
      zoned.filter(({ nature }) => nature.pace !== undefined),
      ({ box }) => box,
    );
    this.fences = new BoxIndex([...new Set([...this.barriers, ...this.meters])], ({ box }) => box);
    this.fenceIds = new Set(this.fences.items.map(({ id }) => id));
  }

  /** Whether someone could be at a spot, for all that the barriers round it say. It changes their scope. */
  admits(scope: Scope, { x, y, z }: Spot): boolean {
    const around = this.fences.touching(boxAround({ x, y }, 0)).filter((fence) => covers(fence, { x, y, z }));
    return around.every((self) => allHold(self.admits, Object.assign(scope, { x, y, z, self })));
  }

  /** Walking speed at a spot, as a share of the usual. */
  paceAt(spot: Spot): number {
    const zones = this.slowZones.touching(boxAround(spot, 0)).filter((zone) => covers(zone, spot));
    return Math.min(1, ...zones.map(({ nature }) => nature.pace!));
  }
}

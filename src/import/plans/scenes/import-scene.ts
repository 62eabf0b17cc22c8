// From a scene that a program holds to a world. The lexicon has no part in it: things get the kinds that the program gives.
import { boundsOf, centreOf, leftOf, type Point } from '../../../engine/core/geometry/region.ts';
import { nameKey, suggestion } from '../../../engine/core/input/names.ts';
import { parse } from '../../../engine/core/input/parse.ts';
import type { ObjectInput, WorldInput } from '../../../engine/world/schema.ts';
import { Brief, type PlanNote } from '../brief.ts';
import type { Thing } from '../drawing.ts';
import { finish } from '../finishing.ts';
import { drawingOf } from '../levels/level.ts';
import { everyNode, type SceneNode } from '../levels/pieces.ts';
import { overrides, type OverridesInput } from '../overrides.ts';
import { PlanFile } from '../plan-file.ts';
import { kindIn, nameIn, solidIn } from '../properties.ts';
import { wordsOf } from '../roles.ts';
import { worldOf } from '../world-data.ts';
import { sceneOf, type PlainNode } from './nodes.ts';

export interface SceneOptions extends Pick<
  OverridesInput,
  'walls' | 'walkable' | 'ignore' | 'step' | 'slope' | 'headroom'
> {
  /** The world's kinds. A node has the one that its extras name, or else the one that its own name ends with. */
  kinds?: WorldInput['kinds'];
}

export interface ImportedScene {
  world: WorldInput & { objects: ObjectInput[] };
  notes: PlanNote[];
}

/** An attribute by which a thing is traced back to its node. The world does not keep it. */
const MARK = 'sceneNode';

const isSlot = ({ names, triangles, children }: SceneNode): boolean =>
  triangles.length + children.length === 0 && wordsOf(names[0]).some((word) => /^(slot|seat|spot)$/.test(word));

interface Traced {
  node: SceneNode;
  /** From the node's own point. */
  slots: Point[];
}

/** Takes the slots out of the scene, where they would be things of their own. */
function traced(node: SceneNode, isRoot: boolean): Traced {
  const slots = isRoot || !(node.names[0] || kindIn(node.extras)) ? [] : node.children.filter(isSlot);
  node.children = node.children.filter((child) => !slots.includes(child));
  return { node, slots: slots.map(({ at }) => ({ x: at.x - node.at.x, y: at.y - node.at.y })) };
}

/** The longest that fits, so that a "Park_Bench_02" is a park bench before it is a bench. */
function kindCalled(name: string, kinds: string[]): string | undefined {
  const words = ` ${wordsOf(name)
    .filter((word) => !/\d/.test(word))
    .join(' ')}`;
  return kinds.filter((kind) => words.endsWith(` ${wordsOf(kind).join(' ')}`)).sort((a, b) => b.length - a.length)[0];
}

/** As [ahead, left] of the thing. */
function slotsOf({ at, region, facing = { x: 1, y: 0 } }: Thing, { node, slots }: Traced): [number, number][] {
  const middle = region ? centreOf(boundsOf(region)) : at;
  const metresAlong = (axis: Point, { x, y }: Point): number =>
    Math.round(1000 * (axis.x * (node.at.x + x - middle.x) + axis.y * (node.at.y + y - middle.y))) / 1000 + 0;
  return slots.map((slot) => [metresAlong(facing, slot), metresAlong(leftOf(facing), slot)]);
}

/** Finds a scene's ground and its named things. The world's (x, y, z) is the scene's (x, −z, y). Throws an `InputError` that names the cause. */
export async function importScene(root: PlainNode, { kinds = {}, ...told }: SceneOptions = {}): Promise<ImportedScene> {
  const brief = new Brief(parse(overrides, { ...told, scale: 1 }));
  const scene = sceneOf(root);
  const names = Object.keys(kinds);
  const nodes = scene.flatMap(everyNode).map((node) => traced(node, node === scene[0]));
  nodes.forEach(({ node, slots }, i) => {
    const { extras } = node;
    extras[MARK] = i;
    const kind = kindIn(extras) ? undefined : kindCalled(nameIn(extras) || node.names[0], names);
    if (kind) extras.kind = kind;
    // On a slope, a low bench would otherwise be taken for a step.
    if (
      kindIn(extras) &&
      (solidIn(extras) ?? slots.length > 0) &&
      everyNode(node).some(({ triangles }) => triangles.length > 0)
    )
      extras.walkable ??= false;
  });

  const slots = new Map<unknown, [number, number][]>();
  const withKind = (thing: Thing): Thing & { kind?: string } => {
    const source = nodes[Number(thing.attributes?.[MARK])];
    const wanted = source ? kindIn(source.node.extras) : '';
    const kind = names.find((name) => nameKey(name) === nameKey(wanted));
    if (wanted && !kind)
      brief.note(
        'warning',
        `"${thing.name}" offers nothing, since kinds has no "${wanted}"${suggestion(wanted, names)}`,
      );
    if (source?.slots.length) slots.set(thing.attributes![MARK], slotsOf(thing, source));
    return { ...thing, kind };
  };
  const file = new PlanFile('the scene', new Uint8Array(), {});
  const plan = await finish(drawingOf(scene, file, brief), file, brief, true, async (things) => ({
    things: things.filter(({ isLabel }) => !isLabel).map(withKind),
    kinds: {},
  }));
  brief.warnOfUnmatched();

  const world = worldOf(plan);
  const objects = ((world.objects ?? []) as ObjectInput[]).map(({ attributes: marked = {}, ...object }) => {
    const { [MARK]: mark, ...attributes } = marked;
    return {
      ...object,
      ...(Object.keys(attributes).length > 0 && { attributes }),
      ...(slots.has(mark) && { slots: slots.get(mark) }),
    };
  });
  return { world: { ...world, kinds, objects }, notes: brief.notes };
}

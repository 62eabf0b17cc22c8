// Which of a scene's nodes are things, and what part each of the others plays.
import { boundsOf, centreOf, type Point } from '../../../engine/core/geometry/region.ts';
import type { Brief, ToldRole } from '../brief.ts';
import { kindIn, nameIn, solidIn, type Properties } from '../properties.ts';
import { isCollision, isNameless, roleOfName, wayOf, wordsOf, type Role } from '../roles.ts';
import { extentOf } from '../shapes.ts';
import { isNavmesh } from './baked.ts';
import type { Stance } from './ground.ts';
import { spanOf, type Triangle, type Vertex } from './triangles.ts';

export interface SceneNode {
  /** Its own name, then its mesh's. */
  names: string[];
  extras: Properties;
  at: Vertex;
  /** The way that it faces. */
  front?: Point;
  triangles: Triangle[];
  /** Whether they are drawn from behind as well. */
  isTwoSided: boolean;
  children: SceneNode[];
}

type PieceRole = Role | 'building';

/** A thing with all its parts, or one mesh of the architecture. */
export interface Piece {
  node: SceneNode;
  /** Only a thing has one. */
  name?: string;
  role?: PieceRole;
  /** What the user says that it is. */
  told?: ToldRole;
  isBaked?: boolean;
  triangles: Triangle[];
}

/** Metres: a group that is any larger is not one thing. */
const LARGEST_THING = 6;
const PARTS =
  /^(leg|seat|back|backrest|arm|armrest|top|base|body|frame|cushion|handle|lid|drawer|door|part|panel|wood|metal|glass)$/;

export const everyNode = (node: SceneNode): SceneNode[] => [node, ...node.children.flatMap(everyNode)];

export function stanceOf({ triangles, node }: Piece): Stance {
  if (triangles.length === 0) return { at: node.at, low: node.at.z, high: node.at.z, radius: 0 };
  const box = boundsOf(triangles);
  return { at: centreOf(box), ...spanOf(triangles), radius: extentOf(box) / 2 };
}

/** A building model's elements are named by their class, their own name and an id of 22 characters. */
const withoutIfc = (name: string): string =>
  name.replace(
    /^(\$Rel[A-Z]|Ifc(MappedItem|Beam|Member|Footing)).*|^IfcFurni[a-z]+(Element)?[_/]|(?<=^Ifc.*)_[0-3][\w$]{21}$/g,
    '',
  );
const nameOf = ({ names, extras }: SceneNode): string | undefined =>
  [nameIn(extras), ...names.map(withoutIfc), kindIn(extras)].find((name) => !isNameless(name));

/** A coarser copy of a mesh adds nothing to it, and a building model's spaces and openings are air. */
const isSpare = ({ names }: SceneNode): boolean => /lod_?[1-9]|^Ifc(Space|Opening)/i.test(names[0]);

/** What is drawn but cannot be touched. Other names that a plan ignores, such as a roof or a grid, are part of the building. */
const UNTOUCHABLE = /^(sky|skybox|skydome|dome|volume|camera|sun|shadow|decal|trigger)$/;

function ownRole(node: SceneNode, brief: Brief): PieceRole | undefined {
  const [kind, name] = [kindIn(node.extras), nameOf(node) ?? ''];
  const told = brief.roleOf(...node.names, kind);
  if (told) return told;
  if (/^u[cb]x_/i.test(node.names[0])) return 'wall';
  const role = node.extras.walkable === true ? 'floor' : roleOfName(kind || name);
  if (!role && !kind && wordsOf(name).join() === 'gate') return 'door';
  if (role === 'floor' && brief.told.walkable) return 'building';
  // A sky bridge is a bridge, and the ground's shadow may be baked into the ground.
  const words = wordsOf(kind || name).filter((word) => !isNameless(word));
  const isUntouchable = UNTOUCHABLE.test(words.at(-1) ?? '') && !words.some((word) => roleOfName(word) === 'floor');
  return role === 'ignored' && !isUntouchable ? 'building' : role;
}

/** A kitchen holds a stove and a fridge, whereas a chair is made of legs and a seat. */
function holdsThings(node: SceneNode, name: string): boolean {
  const own = wordsOf(name);
  const others = node.children
    .flatMap((child) => nameOf(child) ?? [])
    .filter((other) => !wordsOf(other).some((word) => own.includes(word) || PARTS.test(word)));
  return node.triangles.length === 0 && (others.length > 1 || (node.children.length > 1 && /[^s]s$/i.test(name)));
}

export function piecesIn(nodes: SceneNode[], brief: Brief, inherited?: PieceRole, group?: string): Piece[] {
  return nodes.flatMap((node): Piece[] => {
    const [own, name] = [ownRole(node, brief), nameOf(node)];
    if (isSpare(node)) return [];
    const kept = everyNode(node).filter((each) => !isSpare(each));
    if (own === 'ignored') return [{ node, name, role: own, triangles: kept.flatMap((each) => each.triangles) }];
    // A group that is called a floor may hold a whole storey, and so a name of its own outranks a group's.
    const role = own ?? (name && inherited !== 'stairs' && inherited !== 'door' ? undefined : inherited);
    const called = name ?? (node.children.length === 0 ? group : undefined);
    const told = brief.roleOf(...node.names, kindIn(node.extras));
    const isBaked =
      node.names.some(isNavmesh) && (told ? told === 'floor' : !brief.told.walkable) && node.triangles.length > 0;
    if (isBaked)
      return [{ node, role: 'floor', isBaked, triangles: node.triangles }, ...piecesIn(node.children, brief)];
    if (told === 'wall') return [{ node, role, told, triangles: kept.flatMap((each) => each.triangles) }];
    if (wayOf(role) && node.children.length === 0)
      return [{ node, name: called ?? '', role, triangles: node.triangles }];
    if (called && !role && !holdsThings(node, called)) {
      const triangles = kept.flatMap((each) => each.triangles);
      const isSmall = extentOf(boundsOf(triangles)) < LARGEST_THING;
      const hasFloor = kept.some((each) => each !== node && ownRole(each, brief) === 'floor');
      const isOne = node.children.length === 0 || kindIn(node.extras) !== '' || (isSmall && !hasFloor);
      if (isOne && !(isCollision(node.names[0]) && solidIn(node.extras) === undefined && !isSmall))
        return [{ node, name: called, triangles }];
    }
    const inner = piecesIn(node.children, brief, role, name && !role && /[^s]s$/i.test(name) ? name : undefined);
    return node.triangles.length > 0 ? [{ node, role, triangles: node.triangles }, ...inner] : inner;
  });
}

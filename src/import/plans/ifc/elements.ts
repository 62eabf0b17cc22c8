// The elements of an IFC model that bear on walking, each with its part in the building.
import { boundsOf, type Box, type Point, type Ring } from '../../../engine/core/geometry/region.ts';
import type { Brief } from '../brief.ts';
import type { PlanFile } from '../plan-file.ts';
import { isNameless, roleOfName, tidyName } from '../roles.ts';
import { frameFor } from '../scale.ts';
import { convexHull } from '../shapes.ts';
import { fittingCalled, useOfRoom } from '../uses.ts';
import type { Mesh, Model } from './model.ts';

/** A `pane` is in the way with all of its outline, whereas a `wall` has openings. */
export type Part =
  | 'wall' | 'pane' | 'roof' | 'slab' | 'space' | 'door' | 'stairs' | 'ramp' | 'lift' | 'furniture'; // prettier-ignore

export interface Element {
  id: number;
  part: Part;
  name: string;
  /** Its predefined type, such as `EXTERNAL`. */
  type: string;
  /** The number of the storey that holds it. */
  storey?: number;
  /** Those that are known by their `hull` alone keep none. */
  meshes: Mesh[];
  hull: Ring;
  low: number;
  high: number;
  /** Of a door: its stated width, and the outline of the opening that it fills. */
  width?: number;
  opening?: Ring;
}

export interface Building {
  elements: Element[];
  storeys: { id: number; name: string; elevation: number }[];
}

/** Each with its subtypes. What is `named` has the part that its name tells, and a `piece` that of its whole. */
const TYPES: Record<Part | 'named' | 'piece', string> = {
  wall: 'IfcWall IfcColumn IfcChimney IfcCurtainWall',
  pane: 'IfcWindow',
  roof: 'IfcRoof',
  slab: 'IfcSlab IfcCovering',
  space: 'IfcSpace',
  door: 'IfcDoor',
  stairs: 'IfcStair IfcStairFlight',
  ramp: 'IfcRamp IfcRampFlight',
  lift: 'IfcTransportElement',
  furniture: 'IfcFurnishingElement',
  named: 'IfcBuildingElementProxy IfcFlowTerminal',
  piece: 'IfcBuildingElementPart IfcPlate IfcMember',
};

const BY_HULL = new Set<Part>(['pane', 'door', 'lift', 'furniture']);

/** Revit writes `M_Family:Type:number`. */
const shortName = (name: string): string => tidyName(name.replace(/:.*:\d+$/s, '').replace(/^M_/, ''));

function partByName(name: string, isTerminal: boolean): Part | undefined {
  if (isTerminal) return fittingCalled(name) || /sink|basin/i.test(name) ? 'furniture' : undefined;
  if (useOfRoom(name) === 'lift') return 'lift';
  const role = roleOfName(name);
  if (role) return role === 'wall' || role === 'stairs' ? role : undefined;
  return isNameless(name) ? undefined : 'furniture';
}

function outlineOf(meshes: Mesh[]): Pick<Element, 'hull' | 'low' | 'high'> {
  let [low, high] = [Infinity, -Infinity];
  const points = new Map<number, Point>();
  for (const { positions } of meshes) {
    for (let i = 0; i < positions.length; i += 3) {
      const [x, y, z] = [positions[i], positions[i + 1], positions[i + 2]];
      [low, high] = [Math.min(low, z), Math.max(high, z)];
      // Most vertices are repeated, or lie over others.
      points.set(
        1e6 * Math.round(200 * (x - meshes[0].positions[0])) + Math.round(200 * (y - meshes[0].positions[1])),
        { x, y },
      );
    }
  }
  return { hull: convexHull([...points.values()]), low, high };
}

function elementsIn(model: Model, brief: Brief): Element[] {
  const wholes = model.relation('IfcRelAggregates', 'RelatedObjects', 'RelatingObject');
  const places = model.relation('IfcRelContainedInSpatialStructure', 'RelatedElements', 'RelatingStructure');
  const types = model.relation('IfcRelDefinesByType', 'RelatedObjects', 'RelatingType');
  const fillings = model.relation('IfcRelFillsElement', 'RelatedBuildingElement', 'RelatingOpeningElement');
  const storeys = new Set(model.all('IfcBuildingStorey'));
  const storeyOf = (id: number | undefined, depth = 0): number | undefined =>
    id === undefined || depth > 9 || storeys.has(id) ? id : storeyOf(places.get(id) ?? wholes.get(id), depth + 1);
  const parts = new Map(
    Object.entries(TYPES).flatMap(([part, names]) =>
      names.split(' ').flatMap((type) => model.all(type).map((id) => [id, part as keyof typeof TYPES])),
    ),
  );

  function partOf(id: number, name: string, type: string): Part | undefined {
    const [own, whole, entity] = [parts.get(id)!, parts.get(wholes.get(id) ?? -1), model.step.nameOf(id)];
    const told = brief.roleOf(name, entity.replace(/.*=/, ''));
    if (told) return ({ ignored: undefined, wall: 'wall', floor: 'slab' } as const)[told];
    if (own === 'named') return partByName(name, !entity.endsWith('PROXY'));
    if (own === 'piece' && whole === 'wall') return entity.endsWith('PART') ? 'wall' : 'pane';
    if (own === 'piece')
      return entity.endsWith('PLATE') && !whole
        ? 'pane'
        : entity.endsWith('PART') && whole !== 'named' && whole !== 'piece'
          ? whole
          : undefined;
    if (own === 'lift' && /ESCALATOR|MOVING/.test(type)) return 'ramp';
    if (entity.endsWith('COVERING')) return type === 'FLOORING' ? 'slab' : undefined;
    return own === 'slab' && (type === 'ROOF' || whole === 'roof') ? 'roof' : own;
  }

  const shapeless: string[] = [];
  const elements = [...parts.keys()].flatMap((id): Element[] => {
    const values = model.entity<string>(id);
    if (values('Representation').length === 0) return [];
    const ofType = types.has(id) ? model.entity<string>(types.get(id)!) : () => [];
    const names = [...values('LongName'), ...values('Name'), ...values('ObjectType'), ...ofType('Name')];
    const written = names.map(String).map(shortName).filter(Boolean);
    const name =
      (parts.get(id) === 'space' ? undefined : written.find((each) => !isNameless(each))) ?? written[0] ?? '';
    const [type = ''] = [values, ofType].flatMap((of) => [...of('PredefinedType'), ...of('InteriorOrExteriorSpace')]);
    const part = partOf(id, name, type);
    if (!part) return [];
    const meshes = model.meshesOf(id);
    if (meshes.length === 0 && part !== 'furniture') shapeless.push(model.step.nameOf(id));
    if (meshes.length === 0) return [];
    const element = { id, part, name, type, storey: storeyOf(id), ...outlineOf(meshes) };
    if (part !== 'door') return [{ ...element, meshes: BY_HULL.has(part) ? [] : meshes }];
    const opening = fillings.has(id) ? outlineOf(model.meshesOf(fillings.get(id)!)).hull : undefined;
    return [{ ...element, meshes: [], opening, width: Number(values('OverallWidth')[0]) || undefined }];
  });
  brief.list('warning', 'these elements have no solid shape that can be read', shapeless);
  return elements;
}

/** In metres, near the origin. */
export function buildingOf(model: Model, file: PlanFile, brief: Brief): Building {
  const [elements, stated] = [elementsIn(model, brief), model.unit()];
  const unit = stated ?? 1;
  const floors = elements.filter(({ part }) => part === 'slab' || part === 'space');
  const isSketch = floors.length === 0 && elements.some(({ part }) => part === 'door');
  const fabric = isSketch ? elements.filter(({ part }) => part === 'wall' || part === 'door') : floors;
  if (fabric.length === 0) file.refuse('the model has no slabs, spaces or doors: export the architecture');
  const inUnits = ({ x, y }: Point): Point => ({ x: x / unit, y: y / unit });
  const box: Box = boundsOf(fabric.map(({ hull }) => hull.map(inUnits)));
  const declared = { metres: unit, because: stated ? 'as the file says' : 'as is usual' };
  const frame = frameFor({ box, unit: 'unit', declared }, file, brief);
  const [size, shift] = [frame.scale / unit, frame.point({ x: 0, y: 0 })];
  const moved = (ring: Ring): Ring => ring.map((point) => frame.point(inUnits(point)));
  const shifts = [shift.x, shift.y, 0];
  for (const element of elements) {
    for (const { positions } of element.meshes)
      positions.forEach((value, i) => (positions[i] = value * size + shifts[i % 3]));
    const { hull, opening, low, high, width } = element;
    const sized = { low: low * size, high: high * size, width: width && width * frame.scale };
    Object.assign(element, sized, { hull: moved(hull), opening: opening && moved(opening) });
  }
  const storeys = model.all('IfcBuildingStorey').map((id, i) => ({
    id,
    name: tidyName(String(model.entity<string>(id)('Name')[0] ?? '')) || `storey ${i + 1}`,
    elevation: model.heightOf(id) * frame.scale,
  }));
  return { elements, storeys };
}

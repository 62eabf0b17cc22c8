// Tiled maps: the tiles are floor, but for collision layers and tiles that collide, and objects are things.
import { enclosedBy } from '../../../engine/core/geometry/clipping.ts';
import { areaOf, boundsOf, centreOf, type Point, type Region } from '../../../engine/core/geometry/region.ts';
import { addTo, remembering } from '../../../engine/core/numeric/maps.ts';
import { counted, type Brief } from '../brief.ts';
import { newLevel, type Drawing, type Level, type Thing } from '../drawing.ts';
import type { PlanFile } from '../plan-file.ts';
import { attributesIn, facingIn, kindIn, nameIn, solidIn } from '../properties.ts';
import { isCollision, isNameless, roleOfName, wayOf, type Role } from '../roles.ts';
import { frameFor, type Frame } from '../scale.ts';
import { best, isClosed, middleOf, piecesOf, rectangle, stroke, type Line } from '../shapes.ts';
import { endsInFitting } from '../uses.ts';
import { layersOf, type Layer } from './tiled-layers.ts';
import { propertiesOf, readMap, withoutFlips, type TiledMap } from './tiled-map.ts';
import type { Part } from './tiled-part.ts';
import { namesBeside } from './tiled-names.ts';
import { anchorOf, collidersOf, Grid, lineOf } from './tiled-places.ts';

/** Square metres: an object that is any larger, and not solid, is an area. */
const LARGEST_THING = 6;

/** Layers that paint each room, or each building, with a tile of its own. They are hidden or faint, being no picture. */
const ZONES = {
  room: /(?<![a-z])(room|arena|zone|region|area)s?(?![a-z])/i,
  building: /(?<![a-z])(sector|building)s?(?![a-z])/i,
};

function zonesOn({ name, role, part, isShown }: Layer): string | undefined {
  const isMarking = !role && !part.objects && (!isShown || (part.opacity ?? 1) < 1);
  return isMarking ? Object.entries(ZONES).find(([, words]) => words.test(name))?.[0] : undefined;
}

class Reader {
  readonly level: Level = newLevel();
  readonly things: Thing[] = [];
  unnamed = 0;

  constructor(
    private readonly map: TiledMap,
    private readonly grid: Grid,
    private readonly frame: Frame,
    private readonly listed: Map<number, string>,
    private readonly brief: Brief,
  ) {}

  private readonly tileOf = remembering((id: number) => {
    const { tile, tileset } = this.map.tile(withoutFlips(id));
    const properties = propertiesOf(tileset, tile);
    const name =
      this.listed.get(withoutFlips(id)) || nameIn(properties) || tile?.class || tile?.type || kindIn(properties);
    const picture = tile?.image?.replace(/^.*\/|\.\w+$/g, '');
    return { properties, name, picture, solid: solidIn(properties), ...collidersOf(this.map, id) };
  });

  private regionOf(lines: Line[]): Region {
    const [rings, open] = [true, false].map((is) => lines.filter((line) => isClosed(line) === is).map(this.frame.line));
    return enclosedBy([...rings.flatMap((ring) => enclosedBy([ring])), ...stroke(open, 0.1)]);
  }

  private cellsRegion(cells: Point[], offset: Point): Region {
    const [shift] = this.grid.fromPixels([{ x: 0, y: 0 }], offset);
    return enclosedBy(
      this.grid
        .outline(cells)
        .map((ring) => ring.map(({ x, y }) => this.frame.point({ x: x + shift.x, y: y + shift.y }))),
    );
  }

  readTiles({ name: layer, role, cells, offset }: Layer): void {
    const [blocked, bridges, named] = [[] as Point[], [] as Point[], new Map<string, Layer['cells']>()];
    const [shift] = this.grid.fromPixels([{ x: 0, y: 0 }], offset);
    for (const cell of cells) {
      const [left, bottom] = [cell.x + shift.x, cell.y + shift.y + 1];
      const { solid, lines, size, name } = this.tileOf(cell.id);
      const hasShapes = lines.length > 0 && solid !== false && (this.map.orientation ?? 'orthogonal') === 'orthogonal';
      const [wide, tall] = [size.x / this.map.tilewidth!, size.y / this.map.tileheight!];
      if (role === 'floor' || (/bridge/i.test(layer) && !solid && role !== 'wall')) bridges.push(cell);
      else if (hasShapes)
        this.level.walls.push(
          this.regionOf(
            lines.map((line) => line.map(({ x, y }) => ({ x: left + x * wide, y: bottom + (y - 1) * tall }))),
          ),
        );
      else if (role === 'wall' || (solid ?? (lines.length > 0 || roleOfName(name) === 'wall'))) blocked.push(cell);
      if (wayOf(role) || (name && !isNameless(name))) addTo(named, wayOf(role) ? layer : name, cell);
    }
    this.level.walls.push(this.cellsRegion(blocked, offset));
    this.level.doorways.push(this.cellsRegion(bridges, offset));
    for (const [name, own] of named) {
      const way = wayOf(roleOfName(name));
      if (roleOfName(name) && !way) continue;
      const isSolid = own.every((cell) => this.tileOf(cell.id).solid);
      for (const region of piecesOf(this.cellsRegion(own, offset))) {
        const isArea = areaOf(region) > LARGEST_THING && !isSolid && !endsInFitting(name);
        const thing = { name: way && name === layer ? '' : name, level: this.level, at: middleOf(region), region };
        this.things.push({ ...thing, role: way ?? (isArea ? 'area' : 'object'), isLabel: !this.listed.size });
      }
    }
  }

  /** A room without a name is named for its use. */
  readZones({ cells, offset }: Layer, what: string): void {
    const zones = new Map<number, Point[]>();
    for (const cell of cells) addTo(zones, withoutFlips(cell.id), cell);
    for (const [id, own] of zones) {
      const name = this.tileOf(id).name || (what === 'building' ? what : '');
      const use = what === 'building' ? what : undefined;
      const pieces = piecesOf(this.cellsRegion(own, offset)).filter((piece) => areaOf(piece) > 2);
      const region = pieces.flat();
      if (pieces.length > 0)
        this.things.push({
          name,
          role: 'area',
          level: this.level,
          at: middleOf(best(pieces, areaOf)!),
          region,
          use,
          isBuiltIn: true,
        });
    }
  }

  readObject(object: Part, layer: Layer): void {
    const tile = object.gid ? this.tileOf(object.gid) : undefined;
    const properties = { ...layer.properties, ...tile?.properties, ...propertiesOf(object) };
    const kind = object.class || object.type || kindIn(properties) || tile?.name;
    const own = [object.name, nameIn(properties), kind, tile?.picture]
      .find((name) => name && !isNameless(name))
      ?.trim();
    const names = [object.name ?? '', kind ?? ''];
    const role =
      this.brief.roleOf(...names) ??
      (layer.role === 'wall' ? undefined : layer.role) ??
      names.map(roleOfName).find(Boolean);
    if (role === 'ignored' || object.text) return;
    const anchor = anchorOf(this.map, object);
    const { width = 0, height = 0 } = object;
    const colliders = tile?.lines.map((line) =>
      lineOf({
        ...object,
        polyline: line.map(({ x, y }) => ({ x: (x - anchor.x) * width, y: (y - anchor.y) * height })),
      }),
    );
    const lines = (colliders?.length ? colliders : [lineOf(object, anchor)]).map((line) =>
      this.grid.fromPixels(line, layer.offset),
    );
    const region = this.regionOf(lines);
    const at = region.length > 0 ? middleOf(region) : this.frame.point(centreOf(boundsOf(lines)));
    const solid =
      solidIn(properties) ??
      (layer.role === 'wall' || role === 'wall' || names.some(isCollision) || Boolean(colliders?.length));
    const name = own ?? (isNameless(layer.name) || layer.role ? undefined : layer.name);
    const thing = { level: this.level, at, region: region.length > 0 ? region : undefined };
    if (wayOf(role)) this.things.push({ ...thing, name: own ?? '', role: wayOf(role)! });
    else if (role === 'floor' || role === 'door') this.level.doorways.push(region);
    else if (role === 'wall' || (solid && !own)) this.level.walls.push(region);
    else if (!name) this.unnamed++;
    else {
      this.things.push({
        ...thing,
        name,
        role: !solid && !tile && areaOf(region) > LARGEST_THING ? 'area' : 'object',
        // A picture is larger than what it shows, so one that blocks nothing is used at its middle.
        region: tile && !solid ? undefined : thing.region,
        solid,
        isLabel: !own,
        meanings: kind && kind !== name && !isNameless(kind) ? [kind, name] : undefined,
        facing: facingIn(properties),
        attributes: attributesIn(properties),
      });
    }
  }

  /** Where there are tiles; but the whole map if those only mark what is in the way. */
  layFloor(layers: Layer[], page: Region): void {
    const told = layers.filter(({ role }) => role === 'floor');
    const ground = told.length > 0 ? told : layers.filter(({ role, isShown }) => role !== 'wall' && isShown);
    const open = ground.flatMap(({ cells }) => cells).filter(({ id }) => !this.tileOf(id).solid).length;
    const { infinite, width = 0, height = 0 } = this.map;
    const isLaid = open > (told.length > 0 || infinite ? 0 : 0.1 * width * height);
    const alike = new Map<string, Layer[]>();
    for (const layer of ground) addTo(alike, `${layer.offset.x} ${layer.offset.y}`, layer);
    const laid = (some: Layer[]): Region =>
      this.cellsRegion(
        some.flatMap(({ cells }) => cells),
        some[0].offset,
      );
    this.level.floor = isLaid ? [...alike.values()].map(laid) : [enclosedBy(this.frame.region(page))];
  }
}

export async function read(file: PlanFile, brief: Brief): Promise<Drawing> {
  const map = await readMap(file, brief);
  const [grid, layers] = [new Grid(map, file), layersOf(map, file, brief)];
  const whole = { minX: 0, minY: 0, maxX: (map.width ?? 1) - 1, maxY: (map.height ?? 1) - 1 };
  const boundsIn = (cells: readonly Point[]): ReturnType<typeof boundsOf> =>
    boundsOf(rectangle(boundsOf([cells])).flatMap((corner) => grid.outline([corner])));
  const cells = layers.flatMap((layer) => layer.cells);
  const box = boundsIn(map.infinite && cells.length > 0 ? cells : rectangle(whole));
  const declared = { metres: 1, because: 'as is usual' };
  const frame = frameFor({ box, unit: 'tile', declared, bottom: boundsIn(rectangle(whole)).maxY }, file, brief);
  const reader = new Reader(map, grid, frame, await namesBeside(file, brief), brief);
  reader.layFloor(layers, [rectangle(box)]);
  for (const layer of layers.filter(({ role }) => role !== 'ignored')) {
    const zones = zonesOn(layer);
    if (zones) reader.readZones(layer, zones);
    else reader.readTiles(layer);
    for (const object of layer.part.objects ?? []) reader.readObject(object, layer);
  }
  const namesOf = (wanted: Role): string[] => layers.flatMap(({ name, role }) => (role === wanted ? name : []));
  brief.list('assumed', 'these layers block the way', namesOf('wall'));
  brief.list('ignored', 'layers', namesOf('ignored'));
  if (reader.unnamed > 0) brief.note('ignored', `${counted(reader.unnamed, 'object')} with no name that block nothing`);
  if (reader.level.walls.flat().length === 0)
    brief.note('warning', 'no layer or tile is marked as colliding: name the layers that are walls');
  const marked = layers.filter((layer) => zonesOn(layer) === 'room' && layer.cells.length > 0).map(({ name }) => name);
  brief.list('assumed', 'these layers mark the rooms', marked);
  return { levels: [reader.level], things: reader.things, hasAllRooms: marked.length > 0 };
}

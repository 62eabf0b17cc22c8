// An IFC model's entities and their meshes, as web-ifc gives them.
import type { FlatMesh, IfcAPI } from 'web-ifc';
import type { Brief } from '../brief.ts';
import type { PlanFile } from '../plan-file.ts';
import { StepFile } from './step-file.ts';

/** An entity's attributes under their names in the schema. A reference's value is the number of its entity. */
type Line = Record<string, { value: unknown } | { value: unknown }[] | null | undefined>;

/** One item of a shape, in metres, with x east, y north and z up. */
export interface Mesh {
  positions: Float64Array;
  indices: Uint32Array;
}

/** Of the elements that are read, which services and structure are not. */
const MOST_TRIANGLES = 30_000_000;
const PREFIXES: Record<string, number> = { KILO: 1000, DECI: 0.1, CENTI: 0.01, MILLI: 0.001, MICRO: 1e-6 };

export class Model {
  private triangles = 0;
  private readonly soundPlacements = new Set<number>();

  private constructor(
    readonly api: IfcAPI,
    private readonly id: number,
    readonly step: StepFile,
  ) {}

  /** Each model has an instance of the library to itself, whose memory goes when the model does. */
  static async open(file: PlanFile, brief: Brief): Promise<Model> {
    const api = await (await import('./web-ifc.ts')).startWebIfc();
    const isKnown = (type: string): boolean =>
      api.GetNameFromTypeCode(api.GetTypeCodeFromName(type)).toUpperCase() === type;
    const step = new StepFile(file, brief, isKnown);
    const id = file.decoding('its header is damaged', () => api.OpenModel(step.bytes));
    if (id < 0) file.refuse('its FILE_SCHEMA is not one that is read: export the model as IFC 2X3 or IFC 4');
    return new Model(api, id, step);
  }

  /** Runs the library alone, so that whatever it throws is the fault of the entity. */
  private reading<T>(entity: number, read: () => T): T {
    try {
      return read();
    } catch {
      return this.step.refuse(entity, 'is damaged, or so is something that it refers to');
    }
  }

  /** The numbers of the entities of a type and its subtypes. */
  all(type: string): number[] {
    return [...this.api.GetLineIDsWithType(this.id, this.api.GetTypeCodeFromName(type.toUpperCase()), true)];
  }

  /** Gives the values of any of an entity's attributes. An attribute that is not set has none. */
  entity<T = number>(entity: number): (attribute: string) => T[] {
    const line: Line | undefined = this.reading(entity, () => this.api.GetLine(this.id, entity));
    return (attribute) => [line?.[attribute] ?? []].flat().flatMap((each) => (each?.value ?? []) as T[]);
  }

  /** From each of the related entities to the one that relates them. */
  relation(type: string, related: string, relating: string): Map<number, number> {
    const relations = this.all(type).map((each) => this.entity(each));
    return new Map(relations.flatMap((values) => values(related).map((each) => [each, values(relating)[0]])));
  }

  /** Metres in the model's unit of length. */
  unit(): number | undefined {
    const metresIn = (unit: number, depth = 0): number => {
      const [conversion] = this.entity(unit)('ConversionFactor');
      if (!conversion || depth > 5) return PREFIXES[this.entity<string>(unit)('Prefix')[0]] ?? 1;
      const measure = this.entity(conversion);
      return Number(measure('ValueComponent')[0]) * metresIn(measure('UnitComponent')[0], depth + 1);
    };
    const length = this.all('IfcProject')
      .flatMap((project) => this.entity(project)('UnitsInContext'))
      .flatMap((units) => this.entity(units)('Units'))
      .find((unit) => this.entity<string>(unit)('UnitType')[0] === 'LENGTHUNIT');
    if (length === undefined) return undefined;
    return metresIn(length) > 0 ? metresIn(length) : this.step.refuse(length, 'has no length');
  }

  /** In the model's unit. */
  heightOf(entity: number): number {
    const [placement] = this.entity(entity)('ObjectPlacement');
    if (!placement) return this.entity(entity)('Elevation')[0] ?? 0;
    return this.reading(entity, () => this.api.GetWorldTransformMatrix(this.id, placement))[14];
  }

  /** The library would put a shape somewhere all the same. */
  private refuseCircularPlacement(entity: number): void {
    const chain = new Set<number>();
    let [placement] = this.entity(entity)('ObjectPlacement');
    for (; placement && !this.soundPlacements.has(placement); [placement] = this.entity(placement)('PlacementRelTo')) {
      if (chain.has(placement)) this.step.refuse(placement, 'is placed relative to itself');
      chain.add(placement);
    }
    for (const each of chain) this.soundPlacements.add(each);
  }

  meshesOf(entity: number): Mesh[] {
    this.refuseCircularPlacement(entity);
    const meshes: Mesh[] = [];
    const add = ({ geometries }: FlatMesh): void => {
      for (let k = 0; k < geometries.size() && this.triangles <= MOST_TRIANGLES; k++) {
        const { geometryExpressID, flatTransformation: m } = geometries.get(k);
        const geometry = this.api.GetGeometry(this.id, geometryExpressID);
        const data = this.api.GetVertexArray(geometry.GetVertexData(), geometry.GetVertexDataSize());
        const indices = this.api.GetIndexArray(geometry.GetIndexData(), geometry.GetIndexDataSize());
        geometry.delete();
        // The library gives a normal after each position, and turns y up.
        const positions = new Float64Array(data.length / 2);
        for (let i = 0; i < positions.length; i += 3) {
          const [x, y, z] = [data[2 * i], data[2 * i + 1], data[2 * i + 2]];
          positions[i] = m[0] * x + m[4] * y + m[8] * z + m[12];
          positions[i + 1] = -(m[2] * x + m[6] * y + m[10] * z + m[14]);
          positions[i + 2] = m[1] * x + m[5] * y + m[9] * z + m[13];
        }
        this.triangles += indices.length / 3;
        if (indices.length > 0 && positions.every(Number.isFinite)) meshes.push({ positions, indices });
      }
    };
    this.reading(entity, () => this.api.StreamMeshes(this.id, [entity], add));
    if (this.triangles > MOST_TRIANGLES)
      this.step.refuse(entity, `brings the model to over ${MOST_TRIANGLES} triangles`);
    return meshes;
  }
}

// A glTF or GLB file as a document of shapes alone, so that a missing texture or an unknown extension is no fault.
import {
  Accessor,
  BufferUtils,
  Logger,
  MathUtils,
  Primitive,
  WebIO,
  type Document,
  type GLTF,
  type JSONDocument,
} from '@gltf-transform/core';
import { remembering } from '../../../engine/core/numeric/maps.ts';
import type { PlanFile } from '../plan-file.ts';
import { dracoOf, fromDraco, fromMeshopt, meshoptOf } from './gltf-compression.ts';
import { GLTF_FORM } from './gltf-form.ts';

export const MOST_TRIANGLES = 3_000_000;
/** Bytes that compressed meshes may unpack to. */
const MOST_UNPACKED = 200 * MOST_TRIANGLES;
const TOO_MANY = `the scene has over ${MOST_TRIANGLES} triangles`;
const [DAMAGED, OVERRUN] = ['its meshes are damaged', 'a mesh reaches past the end of its data'];
const NO_ACCESSOR: GLTF.IAccessor = { componentType: 5126, type: 'SCALAR', count: 0 };

const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));

/** The accessors that place a node's copies, by `TRANSLATION`, `ROTATION` and `SCALE`. */
export const instancingOf = ({ extensions }: GLTF.INode): Record<string, number | undefined> =>
  (extensions?.EXT_mesh_gpu_instancing as { attributes?: Record<string, number> } | undefined)?.attributes ?? {};

/** The JSON of a `.glb` file, and the buffer that follows it. */
function unpacked(file: PlanFile): { json: GLTF.IGLTF; packed?: Uint8Array } {
  const { bytes } = file;
  if (new TextDecoder().decode(bytes.subarray(0, 4)) !== 'glTF') return { json: file.json(GLTF_FORM) as GLTF.IGLTF };
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length < 20 || view.getUint32(8, true) > bytes.length) file.refuse('the GLB file is cut short');
  if (view.getUint32(4, true) !== 2) file.refuse('only version 2 of glTF is read: export the level again');
  const end = 20 + view.getUint32(12, true);
  return {
    json: file.json(GLTF_FORM, new TextDecoder().decode(bytes.subarray(20, end))) as GLTF.IGLTF,
    packed: bytes.subarray(end + 8),
  };
}

const only = (attributes: Record<string, number>, keys: string[]): Record<string, number> =>
  Object.fromEntries(Object.entries(attributes).filter(([key]) => keys.includes(key)));

function shapesIn(json: GLTF.IGLTF, file: PlanFile): GLTF.IGLTF {
  const nodes = json.nodes?.map((node) => ({ ...node, camera: undefined }));
  const skinned = new Set(nodes?.flatMap(({ skin, mesh }) => (skin === undefined ? [] : mesh)));
  const weighted = new Set(nodes?.flatMap(({ weights, mesh }) => (weights?.some(Boolean) ? mesh : [])));
  const meshes = json.meshes?.map(({ name, extras, primitives, weights }, i) => ({
    name,
    extras,
    weights,
    primitives: primitives
      .filter(({ attributes }) => attributes.POSITION !== undefined)
      .map(({ attributes, targets, indices, mode, material = -1, extensions }) => ({
        attributes: only(attributes, skinned.has(i) ? ['POSITION', 'JOINTS_0', 'WEIGHTS_0'] : ['POSITION']),
        targets: weights?.some(Boolean) || weighted.has(i) ? targets?.map((each) => only(each, ['POSITION'])) : [],
        indices,
        mode,
        material: json.materials?.[material]?.doubleSided ? 0 : undefined,
        extensions,
      })),
  }));
  const skins = json.skins?.map(({ joints, inverseBindMatrices }) => ({ joints, inverseBindMatrices }));
  const used = new Set([
    ...(meshes ?? [])
      .flatMap(({ primitives }) => primitives)
      .flatMap(({ attributes, targets = [], indices }) => [
        indices,
        ...[attributes, ...targets].flatMap(Object.values),
      ]),
    ...(nodes ?? []).flatMap((node) => Object.values(instancingOf(node))),
    ...(skins ?? []).map(({ inverseBindMatrices }) => inverseBindMatrices),
  ]);
  const accessors = (json.accessors ?? []).map((accessor, i) => (used.has(i) ? accessor : NO_ACCESSOR));
  if ([...used].some((i) => i !== undefined && !accessors[i]))
    file.refuse('a mesh names an accessor that the file lacks');
  // A triangle has at most three vertices and three indices.
  const elements = accessors.reduce(
    (total, { count, sparse }) => total + Math.abs(count) + Math.abs(sparse?.count ?? 0),
    0,
  );
  if (elements > 6 * MOST_TRIANGLES) file.refuse(TOO_MANY);
  const { bufferViews, scenes, scene } = json;
  const placings = [...(scenes?.[scene ?? 0]?.nodes ?? []), ...(nodes ?? []).flatMap(({ children = [] }) => children)];
  if (new Set(placings).size < placings.length) file.refuse('a node holds itself, or has two parents');
  return {
    asset: { version: '2.0' },
    accessors,
    bufferViews,
    scenes,
    scene,
    meshes,
    nodes,
    skins,
    materials: [{ doubleSided: true }],
  };
}

/** Gives the bytes of a buffer view, unpacked. Buffers that hold no shapes are never opened. */
function viewsIn(
  json: GLTF.IGLTF,
  packed: Uint8Array | undefined,
  file: PlanFile,
): (view: number) => Promise<Uint8Array> {
  const bufferAt = remembering(async (i: number) => {
    const { uri, byteLength = 0 } = json.buffers?.[i] ?? file.refuse(`${DAMAGED} (a buffer is missing)`);
    const inline = uri?.startsWith('data:')
      ? file.decoding(DAMAGED, () => BufferUtils.createBufferFromDataURI(uri))
      : undefined;
    const path = (name: string): string =>
      file.decoding(`its buffer "${name}" is misnamed`, () => name.replace(/(%[\da-f]{2})+/gi, decodeURIComponent));
    const bytes = uri === undefined ? packed : (inline ?? (await beside(path(uri)))?.bytes);
    if (!bytes) file.refuse(`its buffer "${uri ?? i}" is not beside it`);
    if (bytes.length < byteLength) file.refuse(`its buffer ${inline || !uri ? i : `"${uri}"`} is cut short`);
    return bytes;
  });
  const beside = remembering((path: string) => file.beside(path));
  let room = MOST_UNPACKED;
  return remembering(async (i: number) => {
    const view = json.bufferViews?.[i] ?? file.refuse(`${DAMAGED} (a buffer view is missing)`);
    const meshopt = meshoptOf(view);
    const { buffer, byteOffset = 0, byteLength } = meshopt ?? view;
    const bytes = (await bufferAt(buffer)).subarray(byteOffset, byteOffset + byteLength);
    if (bytes.length < byteLength) file.refuse(`${DAMAGED} (${OVERRUN})`);
    if ((room -= meshopt ? meshopt.count * meshopt.byteStride : 0) < 0) file.refuse(TOO_MANY);
    return meshopt ? fromMeshopt(bytes, meshopt, file) : bytes;
  });
}

/** The bytes may lie within a larger buffer, which the library would read on into. */
function overruns(
  { byteOffset = 0, count, type, componentType }: GLTF.IAccessor,
  bytes: Uint8Array,
  stride?: number,
): boolean {
  const size = Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
  return count > 0 && byteOffset + (count - 1) * (stride ?? size) + size > bytes.length;
}

/** Makes each buffer view that holds shapes a buffer of its own, and each Draco mesh a plain one. */
async function plainDocument(
  shapes: GLTF.IGLTF,
  viewAt: (view: number) => Promise<Uint8Array>,
  file: PlanFile,
): Promise<JSONDocument> {
  const [accessors, bufferViews, buffers] = [[] as GLTF.IAccessor[], [] as GLTF.IBufferView[], [] as GLTF.IBuffer[]];
  const resources: JSONDocument['resources'] = {};
  const add = (bytes: Uint8Array, byteStride?: number): number => {
    const [buffer, byteLength] = [buffers.length, bytes.length];
    resources[`${buffer}.bin`] = bytes as Uint8Array<ArrayBuffer>;
    buffers.push({ uri: `${buffer}.bin`, byteLength });
    return bufferViews.push({ buffer, byteLength, byteStride }) - 1;
  };
  const moved = remembering(async (view: number) => add(await viewAt(view), shapes.bufferViews![view].byteStride));
  for (const given of shapes.accessors!) {
    const accessor = structuredClone(given);
    const { sparse } = accessor;
    const parts = [accessor, ...(sparse ? [sparse.indices, sparse.values] : [])];
    for (const part of parts) {
      // The library would give the sparse parts the accessor's own offset.
      part.byteOffset ??= 0;
      if (part.bufferView === undefined) continue;
      const view = (part.bufferView = await moved(part.bufferView));
      const type = part === sparse?.indices ? 'SCALAR' : accessor.type;
      const stretch = part === accessor ? accessor : { ...accessor, ...part, type, count: sparse!.count };
      if (overruns(stretch, resources[`${view}.bin`], bufferViews[view].byteStride))
        file.refuse(`${DAMAGED} (${OVERRUN})`);
    }
    accessors.push(accessor);
  }
  let room = MOST_UNPACKED;
  for (const primitive of (shapes.meshes ?? []).flatMap(({ primitives }) => primitives)) {
    const draco = dracoOf(primitive);
    if (draco?.attributes.POSITION === undefined) continue;
    const { positions, indices } = await fromDraco(await viewAt(draco.bufferView), draco.attributes.POSITION, file);
    if ((room -= positions.byteLength + indices.byteLength) < 0) file.refuse(TOO_MANY);
    // Positions that were whole numbers come back as those numbers, and may stand for a share of their range.
    const { normalized, componentType } = accessors[primitive.attributes.POSITION];
    if (normalized)
      positions.forEach((value, i) => (positions[i] = MathUtils.decodeNormalizedInt(value, componentType)));
    const [points, corners] = [positions, indices].map(({ buffer }) => add(new Uint8Array(buffer)));
    primitive.attributes.POSITION =
      accessors.push({ bufferView: points, componentType: 5126, type: 'VEC3', count: positions.length / 3 }) - 1;
    primitive.indices =
      accessors.push({ bufferView: corners, componentType: 5125, type: 'SCALAR', count: indices.length }) - 1;
    primitive.mode = Primitive.Mode.TRIANGLES;
  }
  return { json: { ...shapes, accessors, bufferViews, buffers }, resources };
}

export async function documentIn(file: PlanFile): Promise<{ document: Document; json: GLTF.IGLTF }> {
  const { json, packed } = unpacked(file);
  if (!json?.asset?.version?.startsWith('2')) file.refuse('expected glTF 2, with that version under "asset"');
  const plain = await plainDocument(shapesIn(json, file), viewsIn(json, packed, file), file);
  const document = await io.readJSON(plain).catch(({ message }: Error) => file.refuse(`${DAMAGED} (${message})`));
  return { json, document };
}

// A glTF or GLB file as a document of shapes alone, so that a missing texture or an unknown extension is no fault.
import {
  Accessor,
  BufferUtils,
  Logger,
  WebIO,
  type Document,
  type GLTF,
  type JSONDocument,
} from '@gltf-transform/core';
import { remembering } from '../../../engine/core/numeric/maps.ts';
import type { PlanFile } from '../plan-file.ts';
import { GLTF_FORM } from './gltf-form.ts';

export const MOST_TRIANGLES = 3_000_000;
const COMPRESSIONS = /draco|meshopt/i;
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

function shapesIn(json: GLTF.IGLTF, file: PlanFile): GLTF.IGLTF {
  const meshes = json.meshes?.map(({ name, extras, primitives }) => ({
    name,
    extras,
    primitives: primitives
      .filter(({ attributes }) => attributes.POSITION !== undefined)
      .map(({ attributes: { POSITION }, indices, mode }) => ({ attributes: { POSITION }, indices, mode })),
  }));
  const nodes = json.nodes?.map((node) => ({ ...node, skin: undefined, camera: undefined }));
  const used = new Set([
    ...(meshes ?? []).flatMap(({ primitives }) =>
      primitives.flatMap((each) => [each.attributes.POSITION, each.indices]),
    ),
    ...(nodes ?? []).flatMap((node) => Object.values(instancingOf(node))),
  ]);
  const accessors = (json.accessors ?? []).map((accessor, i) => (used.has(i) ? accessor : NO_ACCESSOR));
  if ([...used].some((i) => i !== undefined && !accessors[i]))
    file.refuse('a mesh names an accessor that the file lacks');
  // A triangle has at most three vertices and three indices.
  const elements = accessors.reduce(
    (total, { count, sparse }) => total + Math.abs(count) + Math.abs(sparse?.count ?? 0),
    0,
  );
  if (elements > 6 * MOST_TRIANGLES) file.refuse(`the scene has over ${MOST_TRIANGLES} triangles`);
  const { bufferViews, scenes, scene } = json;
  const placings = [...(scenes?.[scene ?? 0]?.nodes ?? []), ...(nodes ?? []).flatMap(({ children = [] }) => children)];
  if (new Set(placings).size < placings.length) file.refuse('a node holds itself, or has two parents');
  return { asset: { version: '2.0' }, accessors, bufferViews, scenes, scene, meshes, nodes };
}

/** The bytes may lie within a larger buffer, which the library would read on into. */
function overruns({ accessors = [], bufferViews = [] }: GLTF.IGLTF, resources: JSONDocument['resources']): boolean {
  const fits = (length: number, room: number, offset = 0): boolean => offset >= 0 && offset + length <= room;
  return accessors.some(({ bufferView, byteOffset, count, type, componentType }) => {
    if (bufferView === undefined) return false;
    const view = bufferViews[bufferView];
    const length = count * Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
    return (
      !fits(length, view.byteLength, byteOffset) ||
      !fits(view.byteLength, resources[`${view.buffer}.bin`].length, view.byteOffset)
    );
  });
}

export async function documentIn(file: PlanFile): Promise<{ document: Document; json: GLTF.IGLTF }> {
  const { json, packed } = unpacked(file);
  if (!json?.asset?.version?.startsWith('2')) file.refuse('expected glTF 2, with that version under "asset"');
  const compression = json.extensionsRequired?.find((name) => COMPRESSIONS.test(name));
  if (compression) file.refuse(`its meshes are compressed with ${compression}: export the level without compression`);
  const shapes = shapesIn(json, file);
  const resources: JSONDocument['resources'] = {};
  const buffers = [];
  const beside = remembering((uri: string) => file.beside(uri.replace(/(%[\da-f]{2})+/gi, decodeURIComponent)));
  for (const [i, { uri, byteLength }] of (json.buffers ?? []).entries()) {
    const inline = uri?.startsWith('data:') ? BufferUtils.createBufferFromDataURI(uri) : undefined;
    const bytes = uri === undefined ? packed : (inline ?? (await beside(uri))?.bytes);
    if (!bytes) file.refuse(`its buffer "${uri ?? i}" is not beside it`);
    if (bytes.length < byteLength) file.refuse(`its buffer ${inline || !uri ? i : `"${uri}"`} is cut short`);
    resources[`${i}.bin`] = bytes as Uint8Array<ArrayBuffer>;
    buffers.push({ uri: `${i}.bin`, byteLength });
  }
  try {
    if (overruns(shapes, resources)) throw new Error('a mesh reaches past the end of its data');
    return { json, document: await io.readJSON({ json: { ...shapes, buffers }, resources }) };
  } catch (error) {
    return file.refuse(`its meshes are damaged (${(error as Error).message})`);
  }
}

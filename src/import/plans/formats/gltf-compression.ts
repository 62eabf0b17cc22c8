// Unpacks the meshes of a glTF file that Draco or meshopt has compressed. Each decoder is loaded only when it is needed.
import type { GLTF } from '@gltf-transform/core';
import type { DecoderModule } from 'draco3dgltf';
import type { PlanFile } from '../plan-file.ts';

interface MeshoptView {
  buffer: number;
  byteOffset?: number;
  byteLength: number;
  byteStride: number;
  count: number;
  mode: string;
  filter?: string;
}

export interface DracoPrimitive {
  bufferView: number;
  attributes: { POSITION?: number };
}

export const meshoptOf = ({ extensions }: GLTF.IBufferView): MeshoptView | undefined =>
  (extensions?.EXT_meshopt_compression ?? extensions?.KHR_meshopt_compression) as MeshoptView | undefined;

export const dracoOf = ({ extensions }: GLTF.IMeshPrimitive): DracoPrimitive | undefined =>
  extensions?.KHR_draco_mesh_compression as DracoPrimitive | undefined;

export async function fromMeshopt(packed: Uint8Array, view: MeshoptView, file: PlanFile): Promise<Uint8Array> {
  const { MeshoptDecoder } = await import('meshoptimizer/decoder');
  await MeshoptDecoder.ready;
  const { count, byteStride, mode, filter } = view;
  const bytes = new Uint8Array(count * byteStride);
  file.decoding('its meshopt data is damaged', () =>
    MeshoptDecoder.decodeGltfBuffer(bytes, count, byteStride, packed, mode, filter),
  );
  return bytes;
}

let draco: Promise<DecoderModule> | undefined;

export async function fromDraco(
  packed: Uint8Array,
  position: number,
  file: PlanFile,
): Promise<{ positions: Float32Array<ArrayBuffer>; indices: Uint32Array<ArrayBuffer> }> {
  const module = await (draco ??= import('./draco.generated.ts').then(({ createDecoder }) => createDecoder()));
  const [decoder, buffer, mesh] = [new module.Decoder(), new module.DecoderBuffer(), new module.Mesh()];
  const copied = (length: number, fill: (pointer: number) => void): ArrayBuffer => {
    const pointer = module._malloc(length);
    fill(pointer);
    const bytes = module.HEAPU8.slice(pointer, pointer + length);
    module._free(pointer);
    return bytes.buffer;
  };
  try {
    return file.decoding('its Draco data is damaged', () => {
      buffer.Init(new Int8Array(packed), packed.length);
      const status = decoder.DecodeBufferToMesh(buffer, mesh);
      if (!status.ok()) throw new Error(status.error_msg());
      const attribute = decoder.GetAttributeByUniqueId(mesh, position);
      if (attribute.num_components() !== 3) throw new Error('a mesh has no positions');
      const [points, faces] = [12 * mesh.num_points(), 12 * mesh.num_faces()];
      return {
        positions: new Float32Array(
          copied(points, (pointer) =>
            decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, module.DT_FLOAT32, points, pointer),
          ),
        ),
        indices: new Uint32Array(copied(faces, (pointer) => decoder.GetTrianglesUInt32Array(mesh, faces, pointer))),
      };
    });
  } finally {
    for (const each of [decoder, buffer, mesh]) module.destroy(each);
  }
}

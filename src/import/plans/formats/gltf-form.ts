// The form of the parts of a glTF file that hold shapes.
import * as z from 'zod/mini';

const index = z.int().check(z.gte(0));
const some = z.optional(index);
const list = (item: z.ZodMiniType): z.ZodMiniType => z.optional(z.array(item));
const numbers = (length: number): z.ZodMiniType => z.optional(z.array(z.number()).check(z.length(length)));
const name = z.optional(z.string());
const extensions = (known: Record<string, z.ZodMiniType>): z.ZodMiniType => z.optional(z.partial(z.object(known)));

const stretch = z.object({ bufferView: index, byteOffset: some });

const meshopt = z.object({
  buffer: index,
  byteOffset: some,
  byteLength: index,
  byteStride: index,
  count: index,
  mode: z.string(),
  filter: z.optional(z.string()),
});

const primitive = z.object({
  attributes: z.object({ POSITION: some, JOINTS_0: some, WEIGHTS_0: some }),
  targets: list(z.object({ POSITION: some })),
  indices: some,
  mode: some,
  extensions: extensions({
    KHR_draco_mesh_compression: z.object({ bufferView: index, attributes: z.object({ POSITION: some }) }),
  }),
});

const node = z.object({
  name,
  mesh: some,
  skin: some,
  weights: list(z.number()),
  children: list(index),
  matrix: numbers(16),
  translation: numbers(3),
  rotation: numbers(4),
  scale: numbers(3),
  extensions: extensions({ EXT_mesh_gpu_instancing: z.object({ attributes: z.record(z.string(), index) }) }),
});

export const GLTF_FORM = z.object({
  asset: z.optional(z.object({ version: z.optional(z.string()) })),
  scene: some,
  scenes: list(z.object({ nodes: list(index) })),
  nodes: list(node),
  meshes: list(z.object({ name, primitives: z.array(primitive), weights: list(z.number()) })),
  skins: list(z.object({ joints: z.array(index), inverseBindMatrices: some })),
  accessors: list(
    z.object({
      bufferView: some,
      byteOffset: some,
      count: index,
      type: z.enum(['SCALAR', 'VEC2', 'VEC3', 'VEC4', 'MAT2', 'MAT3', 'MAT4'], 'expected a type such as VEC3'),
      componentType: z.literal([5120, 5121, 5122, 5123, 5125, 5126], 'expected a type of number such as 5126'),
      sparse: z.optional(z.object({ count: index, indices: stretch, values: stretch })),
    }),
  ),
  bufferViews: list(
    z.object({
      buffer: index,
      byteOffset: some,
      byteLength: index,
      byteStride: some,
      extensions: extensions({ EXT_meshopt_compression: meshopt, KHR_meshopt_compression: meshopt }),
    }),
  ),
  buffers: list(z.object({ uri: z.optional(z.string()), byteLength: some })),
  extensionsRequired: list(z.string()),
});

// Draws people as instances of the built-in body.
import {
  Color,
  DataTexture,
  DynamicDrawUsage,
  FloatType,
  Group,
  InstancedBufferAttribute,
  InstancedMesh,
  MeshStandardMaterial,
  RedFormat,
  type BufferGeometry,
  type Material,
  type Vector3,
} from 'three';
import type { Appearance, DrawnAgent } from './api.ts';
import { bodyGeometries, HEIGHT, PARTS, POSES, type Part } from './body.ts';
import { SEAT_HEIGHT } from './seats.ts';
import type { Track } from './track.ts';

/** Each instance takes a row of a texture, and every WebGL 2 device allows this many. */
const BATCH = 2048;
const WEIGHTS = 1 + POSES.length;
/** Metres covered in two steps by someone of the body's own height, and the speed at which the legs swing fully. */
const [STRIDE, FULL_SPEED] = [1.45, 1.1];

/** Metres from the middle of the body to its back. */
const BACK = 0.11;

const COLOURS: Record<Part, string[]> = {
  shirt: ['#d9583b', '#e8a93a', '#2f9c83', '#3a78c9', '#7a5cb8', '#e9e4d8', '#d87fa4', '#5fb3d9', '#55687d', '#8fae4e'],
  trousers: ['#2c3a52', '#3b3f47', '#47607f', '#8a7a62', '#23262d'],
  skin: ['#f3cfb3', '#e3b08c', '#c48a62', '#9a6544', '#6b452f'],
  hair: ['#1f1a17', '#3a281d', '#1f1a17', '#5f4027', '#a8793e', '#8d8a86'],
};

/** A number from 0 to 1 that is always the same for one person and one purpose. */
const lot = (id: number, purpose: number): number => Math.abs(Math.sin(id * 12.9898 + purpose * 78.233) * 43_758.5) % 1;

interface Look {
  scale: number;
  /** Red, green and blue for each part. */
  colours: number[];
}

function lookOf(id: number, { color, height = HEIGHT * (0.94 + 0.12 * lot(id, PARTS.length)) }: Appearance): Look {
  const colours = PARTS.flatMap((part, i) => {
    const drawn = COLOURS[part][Math.floor(lot(id, i) * COLOURS[part].length)];
    return new Color((part === 'shirt' ? color : undefined) ?? drawn).toArray();
  });
  return { scale: height / HEIGHT, colours };
}

/** The parts of up to `BATCH` people, which share their places and poses. */
class Batch {
  readonly meshes: InstancedMesh[];
  private readonly matrices = new InstancedBufferAttribute(new Float32Array(16 * BATCH), 16).setUsage(DynamicDrawUsage);
  private readonly weights = new Float32Array(WEIGHTS * BATCH);
  private readonly poses = new DataTexture(this.weights, WEIGHTS, BATCH, RedFormat, FloatType);
  private readonly looks: Look[] = [];

  constructor(geometries: BufferGeometry[], material: Material) {
    this.meshes = geometries.map((geometry) =>
      Object.assign(new InstancedMesh(geometry, material, 0), {
        instanceMatrix: this.matrices,
        instanceColor: new InstancedBufferAttribute(new Float32Array(3 * BATCH), 3),
        morphTexture: this.poses,
        frustumCulled: false,
        castShadow: true,
        // Testing every triangle of a crowd would stall the scene's own picking: see `Throng.agentAt`.
        raycast: () => {},
      }),
    );
  }

  set(row: number, track: Track, look: Look, origin: Vector3): void {
    if (this.looks[row] !== look) this.dress(row, look);
    const { scale } = look;
    const { position, rotationY, sitting, lying, seat } = track;
    const matrix = this.matrices.array;
    const at = 16 * row;
    const east = scale * Math.sin(rotationY);
    const south = scale * Math.cos(rotationY);
    // Someone who lies down tips backwards about their middle.
    const tipped = Math.sin((lying * Math.PI) / 2);
    const upright = Math.cos((lying * Math.PI) / 2);
    matrix[at] = south;
    matrix[at + 2] = -east;
    matrix[at + 4] = -tipped * east;
    matrix[at + 5] = upright * scale;
    matrix[at + 6] = -tipped * south;
    matrix[at + 8] = upright * east;
    matrix[at + 9] = tipped * scale;
    matrix[at + 10] = upright * south;
    matrix[at + 12] = position.x - origin.x + (tipped * east * HEIGHT) / 2;
    // A seat is as high for a child as for anyone.
    matrix[at + 13] =
      position.y - origin.y + sitting * (1 - scale) * SEAT_HEIGHT + tipped * (BACK + (seat ? SEAT_HEIGHT : 0));
    matrix[at + 14] = position.z - origin.z + (tipped * south * HEIGHT) / 2;
    matrix[at + 15] = 1;
    this.pose(WEIGHTS * row, track, scale);
  }

  private pose(at: number, { id, speed, walked, sitting, queuing, reaching }: Track, scale: number): void {
    const { weights } = this;
    const walking = Math.min(1, speed / FULL_SPEED) * (1 - sitting);
    const still = 1 - sitting - walking;
    const phase = id + (2 * Math.PI * walked) / (STRIDE * scale);
    const stride = walking * Math.cos(phase);
    const pass = walking * Math.sin(phase);
    weights[at + 1] = Math.max(0, stride);
    weights[at + 2] = Math.max(0, pass);
    weights[at + 3] = Math.max(0, -stride);
    weights[at + 4] = Math.max(0, -pass);
    weights[at + 5] = sitting;
    weights[at + 6] = still * queuing;
    weights[at + 7] = still * reaching;
    weights[at] = 1 - Math.abs(stride) - Math.abs(pass) - sitting - still * (queuing + reaching);
  }

  private dress(row: number, look: Look): void {
    this.looks[row] = look;
    this.meshes.forEach(({ instanceColor }, part) => {
      instanceColor!.setXYZ(row, look.colours[3 * part], look.colours[3 * part + 1], look.colours[3 * part + 2]);
      instanceColor!.needsUpdate = true;
    });
  }

  show(count: number): void {
    for (const mesh of this.meshes) Object.assign(mesh, { count, visible: count > 0 });
    this.matrices.needsUpdate = this.poses.needsUpdate = true;
  }
}

export class Figures extends Group {
  readonly #geometries = bodyGeometries();
  readonly #material = new MeshStandardMaterial({ roughness: 0.85 });
  readonly #batches: Batch[] = [];
  readonly #appearance: (agent: DrawnAgent) => Appearance;
  #looks = new WeakMap<Track, Look>();

  constructor(appearance: (agent: DrawnAgent) => Appearance = () => ({})) {
    super();
    this.#appearance = appearance;
  }

  restyle(): void {
    this.#looks = new WeakMap();
  }

  /** Asks how someone looks, unless that is known. */
  lookOf(track: Track): Look {
    let look = this.#looks.get(track);
    if (!look) this.#looks.set(track, (look = lookOf(track.id, this.#appearance(track))));
    return look;
  }

  /** Instances are placed from `position`, since 32 bits cannot hold a place far from the scene's origin. */
  draw(tracks: readonly Track[]): void {
    const batches = this.#batches;
    while (batches.length * BATCH < tracks.length) {
      batches.push(new Batch(this.#geometries, this.#material));
      this.add(...batches.at(-1)!.meshes);
    }
    tracks.forEach((track, i) =>
      batches[Math.floor(i / BATCH)].set(i % BATCH, track, this.lookOf(track), this.position),
    );
    batches.forEach((batch, i) => batch.show(Math.max(0, Math.min(BATCH, tracks.length - i * BATCH))));
  }

  override dispose(): void {
    for (const owned of [...this.#batches.flatMap(({ meshes }) => meshes), ...this.#geometries, this.#material])
      owned.dispose();
  }
}

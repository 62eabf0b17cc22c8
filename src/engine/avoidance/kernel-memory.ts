import { HEADER_BYTES, type Region } from './assembly/layout.ts';

const PAGE_BYTES = 65536;
/** 2 GiB, as in the kernel's build. */
const MOST_PAGES = 32768;
/** A cache line. */
const ALIGNMENT = 64;

/** The kernel's memory, handed out by region. */
export class KernelMemory {
  readonly memory: WebAssembly.Memory;
  /** Changes whenever earlier views may have become stale. */
  version = 0;
  private readonly blocks: { address: number; bytes: number }[] = [];
  private top = HEADER_BYTES;

  constructor(shared: boolean) {
    this.memory = new WebAssembly.Memory({ initial: 1, maximum: MOST_PAGES, shared });
  }

  /** A region that has to grow moves and loses its contents. It doubles, so the blocks left behind stay a fraction. */
  reserve(region: Region, needed: number): void {
    const held = this.blocks[region]?.bytes ?? -1;
    if (needed <= held) return;
    const bytes = Math.ceil(Math.max(needed, 2 * held) / ALIGNMENT) * ALIGNMENT;
    const pages = Math.ceil((this.top + bytes - this.memory.buffer.byteLength) / PAGE_BYTES);
    if (pages > 0) this.memory.grow(pages);
    this.blocks[region] = { address: this.top, bytes };
    this.setWord(4 * region, this.top);
    this.top += bytes;
    this.version++;
  }

  /** The start of a region, seen as an array of the same type and length as `like`. */
  viewLike<View extends Float32Array | Int32Array | Uint8Array>(region: Region, like: View): View {
    const Type = like.constructor as new (buffer: ArrayBufferLike, address: number, length: number) => View;
    return new Type(this.memory.buffer, this.blocks[region].address, like.length);
  }

  write(region: Region, values: Float32Array | Int32Array): void {
    this.reserve(region, values.byteLength);
    this.viewLike(region, values).set(values);
  }

  setWord(address: number, value: number): void {
    new Int32Array(this.memory.buffer, address, 1)[0] = value;
  }
}

// The compiled kernel. The one for threads differs in a single bit, so only the other is embedded.
import { fromBase64 } from '../core/numeric/base64.ts';
import { remembering } from '../core/numeric/maps.ts';
import { KERNEL, MEMORY_FLAGS_AT } from './wasm.generated.ts';

const SHARED_FLAG = 2;

export const kernelModule = remembering(async (isShared: boolean): Promise<WebAssembly.Module> => {
  // A `Response` would gather the pieces too, but Node takes tens of milliseconds to load it.
  const pieces: BlobPart[] = [];
  await new Blob([fromBase64(KERNEL)])
    .stream()
    .pipeThrough(new DecompressionStream('deflate'))
    .pipeTo(new WritableStream({ write: (piece) => void pieces.push(piece) }));
  const binary = new Uint8Array(await new Blob(pieces).arrayBuffer());
  if (isShared) binary[MEMORY_FLAGS_AT] |= SHARED_FLAG;
  return WebAssembly.compile(binary);
});

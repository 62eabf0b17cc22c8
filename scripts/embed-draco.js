// Google publishes Draco's decoder for Node alone, with its WebAssembly in a file beside it. This makes one module of the
// two, which runs in browsers as well.
import { readFileSync, writeFileSync } from 'node:fs';

const published = (name) => readFileSync(new URL(import.meta.resolve(`draco3dgltf/draco_decoder_gltf${name}`)));

// With Node hidden from it, it looks for no file and exports nothing.
const glue = String(published('_nodejs.js')).replace(/require\("[\w:]+"\)|globalThis\.process/g, 'undefined');
writeFileSync(
  'src/import/plans/formats/draco.generated.ts',
  `// @ts-nocheck
/*! Draco, copyright The Draco Authors, under the Apache License 2.0 */
import { fromBase64 } from '../../../engine/core/numeric/base64.ts';
export function createDecoder(): Promise<import('draco3dgltf').DecoderModule> {
const [process, module, exports, define, __filename, __dirname] = [];
${glue}
return DracoDecoderModule({ wasmBinary: fromBase64('${published('.wasm').toString('base64')}') });
}
`,
);

// Compiles the AssemblyScript sources and embeds the binaries in generated modules.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import asc from 'assemblyscript/asc';

/** TypeScript's tools refuse a decorator on a function, so the sources keep `@inline` in a comment. */
const readFile = (file) => (existsSync(file) ? readFileSync(file, 'utf8').replaceAll('// @inline', '@inline') : null);

async function compile(entry, flags) {
  let binary;
  const { error, stderr } = await asc.main(
    [entry, '--outFile', 'out.wasm', '--runtime', 'stub', '--noAssert', ...flags],
    {
      readFile,
      writeFile: (_, contents) => void (binary = contents),
    },
  );
  if (error) throw new Error(String(stderr));
  return Buffer.from(binary);
}

const binaryOf = (room, flags) => compile(`src/${room}/assembly/index.ts`, flags);

function embed(room, constants) {
  const lines = Object.entries(constants).map(
    ([name, value]) => `export const ${name}: ${typeof value} = ${JSON.stringify(value)};\n`,
  );
  writeFileSync(`src/${room}/wasm.generated.ts`, lines.join(''));
}

const math = await binaryOf('engine/core/numeric', ['-O3', '--shrinkLevel', '2']);
embed('engine/core/numeric', { MATH: math.toString('base64') });

const KERNEL =
  '-O3 --enable simd,threads --importMemory --noExportMemory --initialMemory 1 --maximumMemory 32768'.split(' ');
const kernel = await binaryOf('engine/avoidance', KERNEL);
// In the import of the memory: its name, its kind, the flags that say it has a maximum and is not shared, and its size.
const memoryAt = kernel.indexOf('\x06memory\x02\x01\x01');
if (memoryAt < 0) throw new Error('The kernel does not import its memory as expected');
// A server's gzip does badly on base64, so the bytes are deflated first.
embed('engine/avoidance', {
  KERNEL: deflateSync(kernel, { level: 9 }).toString('base64'),
  MEMORY_FLAGS_AT: memoryAt + 8,
});

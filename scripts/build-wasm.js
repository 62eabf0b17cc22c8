// Compiles the AssemblyScript sources and embeds the binaries in generated modules.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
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
  return Buffer.from(binary).toString('base64');
}

async function embed(room, builds) {
  const lines = [];
  for (const [name, flags] of Object.entries(builds)) {
    lines.push(`export const ${name}: string = '${await compile(`src/${room}/assembly/index.ts`, flags)}';\n`);
  }
  writeFileSync(`src/${room}/wasm.generated.ts`, lines.join(''));
}

await embed('engine/core/numeric', { MATH: ['-O3', '--shrinkLevel', '2'] });

const KERNEL =
  '-O3 --enable simd,threads --importMemory --noExportMemory --initialMemory 1 --maximumMemory 32768'.split(' ');
await embed('engine/avoidance', { KERNEL, SHARED_KERNEL: [...KERNEL, '--sharedMemory'] });

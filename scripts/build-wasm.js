// Compiles the AssemblyScript sources and embeds the binaries in generated modules.
import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

async function compile(entry, flags) {
  let binary;
  const { error, stderr } = await asc.main(
    [entry, '--outFile', 'out.wasm', '--runtime', 'stub', '--noAssert', ...flags],
    {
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

await embed('numeric', { MATH: ['-O3', '--shrinkLevel', '2'] });

// Lets a script use modules of the TypeScript source that the package does not export.
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'tsdown';

const root = fileURLToPath(new URL('..', import.meta.url));

/** Bundles the named files of `src/` and returns all their exports. `name` keeps one script's bundle from another's. */
export async function importSource(name, files, plugins = []) {
  const outDir = `${root}.cache/${name}`;
  const entry = Object.fromEntries(files.map((file, i) => [`part-${i}`, `${root}src/${file}`]));
  const deps = { neverBundle: [/^(node:|@[\w-]+\/|[\w-]+(\/|$))/] };
  await build({ config: false, cwd: root, entry, outDir, deps, plugins, dts: false, logLevel: 'error' });
  const parts = await Promise.all(Object.keys(entry).map((part) => import(pathToFileURL(`${outDir}/${part}.mjs`))));
  return Object.assign({}, ...parts);
}

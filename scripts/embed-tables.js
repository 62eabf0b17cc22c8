// The plan readers need data from packages that are too large, or too bound to Node, to be bundled as they are.
import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';

const write = (name, text) => writeFileSync(`src/import/plans/${name}.generated.ts`, text);
const writePacked = (name, data) =>
  write(name, `export const PACKED: string = '${gzipSync(data).toString('base64')}';\n`);

const upperHalf = Buffer.from(Array.from({ length: 128 }, (_, i) => 128 + i));
const pages = [437, 850, 852, 855, 857, 860, 861, 863, 864, 865, 869];
const letters = Object.fromEntries(pages.map((page) => [page, iconv.decode(upperHalf, `cp${page}`)]));
write('formats/code-pages', `export const DOS_PAGES: Record<string, string> = ${JSON.stringify(letters)};\n`);

// A shift of datum moves a whole plan alike, and many need grids that are not at hand.
const systems = Object.values(JSON.parse(readFileSync('node_modules/epsg-index/all.json')))
  .filter(({ proj4 }) => proj4)
  .map(({ code, proj4 }) => `\n${code} ${proj4.replace(/ \+(towgs84|nadgrids|geoidgrids|no_defs|type)\S*/g, '')}`);
writePacked('formats/epsg', systems.join(''));

writePacked('ifc/wasm', readFileSync('node_modules/web-ifc/web-ifc.wasm'));

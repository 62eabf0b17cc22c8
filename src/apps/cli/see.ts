import { seeFiles, type SeeFilesOptions, type SeenFile } from '../../commands.ts';
import { counted, figure, printable } from '../../report.ts';
import { aligned } from './terminal.ts';

function describe({ file, shapes, relations, things }: SeenFile): string[] {
  const nameOf = (id: number): string => `${id} ${shapes[id - 1].color} ${shapes[id - 1].type}`;
  const pair = (numbers: number[], between: string): string => numbers.map((value) => figure(value)).join(between);
  return [
    `${printable(file)}: ${counted(shapes.length, 'shape')}`,
    ...aligned([
      ['Shape', 'Centre', 'Size', 'Rotation', 'Inferred'],
      ...shapes.map(({ id, center, size, rotation, inferred }) => {
        return [nameOf(id), pair(center, ', '), pair(size, ' × '), `${Math.round(rotation)}°`, inferred ? 'yes' : 'no'];
      }),
    ]),
    ...aligned([
      ['From', 'To', 'Relation'],
      ...relations.map(({ from, to, direction, connection }) => [
        nameOf(from),
        nameOf(to),
        `${direction} ${connection}`,
      ]),
    ]),
    ...aligned([
      ['Thing', 'Centre', 'Shapes'],
      ...things.map((thing) => [thing.kind, pair(thing.center, ', '), thing.shapes.join(', ')]),
    ]),
  ];
}

export async function see(files: string[], options: SeeFilesOptions & { json?: boolean }): Promise<void> {
  const entries = await seeFiles(files, options);
  if (options.json) return console.log(`[\n${entries.map((entry) => JSON.stringify(entry)).join(',\n')}\n]`);
  const drawn = options.draw !== undefined ? [`Drew ${counted(files.length, 'picture')} in ${options.draw}`] : [];
  console.log([...entries.map((entry) => describe(entry).join('\n')), ...drawn].join('\n\n'));
}

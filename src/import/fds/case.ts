// The index of an FDS case, which is its .smv file: the meshes, and the slice files that lie on them.

/** Along each axis, the coordinates of the nodes. */
export type Mesh = [x: number[], y: number[], z: number[]];

export interface SliceEntry {
  file: string;
  /** As FDS words it. */
  quantity: string;
  mesh: Mesh | undefined;
  /** Whether its values are at the centres of cells, and not at nodes. */
  isCentred: boolean;
  /** Of the .smv file, from 1. */
  line: number;
}

export function slicesListedIn(text: string): SliceEntry[] {
  const lines = text.split('\n').map((line) => line.trim());
  const numbersOn = (line: number): number[] => (lines[line] ?? '').split(/\s+/).map(Number);
  const meshes: { cells: number[]; nodes: Mesh }[] = [];
  const read = [0, 0, 0];
  const slices: (Omit<SliceEntry, 'mesh'> & { mesh: number })[] = [];
  lines.forEach((line, i) => {
    const [keyword, first] = line.split(/\s+/, 2);
    if (keyword === 'GRID') meshes.push({ cells: numbersOn(i + 1), nodes: [[], [], []] });
    const axis = ['TRNX', 'TRNY', 'TRNZ'].indexOf(keyword);
    const mesh = axis >= 0 ? meshes[read[axis]++] : undefined;
    if (mesh) {
      // A count of lines that say how the mesh is stretched comes first, and then a line for each node.
      const start = i + 2 + numbersOn(i + 1)[0];
      mesh.nodes[axis] = lines.slice(start, start + mesh.cells[axis] + 1).map((_, k) => numbersOn(start + k)[1]);
    }
    if (keyword === 'SLCF' || keyword === 'SLCC') {
      const [file = '', quantity = ''] = lines.slice(i + 1, i + 3);
      slices.push({ file, quantity, mesh: Number(first) || 1, isCentred: keyword === 'SLCC', line: i + 1 });
    }
  });
  const isWhole = (nodes: Mesh | undefined): boolean =>
    !!nodes && nodes.every((axis) => axis.length > 1 && axis.every((value, i) => value > (axis[i - 1] ?? -Infinity)));
  return slices.map((slice) => {
    const nodes = meshes[slice.mesh - 1]?.nodes;
    return { ...slice, mesh: isWhole(nodes) ? nodes : undefined };
  });
}

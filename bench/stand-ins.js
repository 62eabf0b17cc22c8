// Places of the size and kind of real ones. The public plans that they stand in for have licences of their own.
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** The walls of a room with an opening in one of them, each as x, y, width and height. */
function room(x, y, width, depth, opening, opensAtY) {
  const [front, back] = opensAtY ? [y, y + depth - 0.2] : [y + depth - 0.2, y];
  const beside = (width - opening) / 2;
  return [
    [x, y, 0.2, depth],
    [x + width - 0.2, y, 0.2, depth],
    [x, back, width, 0.2],
    [x, front, beside, 0.2],
    [x + width - beside, front, beside, 0.2],
  ];
}

const placed = ([x, y, width, height]) => `x="${x}" y="${y}" width="${width}" height="${height}"`;
const wall = (rect) => `<rect ${placed(rect)}/>`;
const thing = (name, rect) => `<rect ${placed(rect)} fill="#c84"><title>${name}</title></rect>`;

const TRADES = ['shelf', 'coffee machine', 'vending machine', 'cash machine', 'toilet'];

/** An SVG in metres of three halls between blocks of shops, with pillars, benches and eight entrances. */
export function mall() {
  const shops = times(4 * 24, (i) => {
    const [column, row] = [i % 24, Math.floor(i / 24)];
    const [x, y] = [12 + 10 * column + 8 * Math.floor(column / 8), 16 + 12 * row + 16 * Math.floor(row / 2)];
    const wares = times(2, (k) =>
      thing(TRADES[(column + 2 * row) % TRADES.length], [x + 2 + 4 * k, y + 5.5, 1.5, 0.8]),
    );
    return [...room(x, y, 10, 12, 3, row % 2 === 0).map(wall), ...wares];
  });
  const halls = times(3 * 22, (i) => {
    const [x, y] = [14 + 12 * (i % 22), 7.5 + 40 * Math.floor(i / 22)];
    return i % 2 === 0 ? wall([x, y, 0.8, 0.8]) : thing('bench', [x, y, 2, 0.6]);
  });
  const entrances = times(8, (i) => thing(`entrance ${i + 1}`, [25 + 74 * (i % 4), i < 4 ? 0.2 : 94.8, 6, 1]));
  const parts = [...room(0, 0, 280, 96, 0, true).map(wall), ...shops.flat(), ...halls, ...entrances];
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 280 96">${parts.join('\n')}</svg>`;
}

/** A world of offices back to back along corridors, each with a door, in blocks of twenty. */
export function offices(count) {
  const across = 10 * Math.ceil(Math.sqrt(count) / 10);
  const rooms = times(count, (i) => {
    const [column, row] = [i % across, Math.floor(i / across)];
    const [x, y] = [3 + 4 * column + 3 * Math.floor(column / 10), 3 + 5 * row + 3 * Math.floor(row / 2)];
    const rect = [x + 1.5, row % 2 === 0 ? y : y + 4.8, 1, 0.2];
    return { walls: room(x, y, 4, 5, 1, row % 2 === 0), door: { name: `door ${i}`, kind: 'door', shape: { rect } } };
  });
  return {
    walkable: { rect: [0, 0, 3 + 4.3 * across, 6 + 6.5 * Math.ceil(count / across)] },
    obstacles: rooms.flatMap(({ walls }) => walls.map((rect) => ({ rect }))),
    objects: [...rooms.map(({ door }) => door), { name: 'out', kind: 'exit', shape: { rect: [0, 0, 1, 2.4] } }],
  };
}

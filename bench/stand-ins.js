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

/** A world of two storeys: a concourse of kiosks and round pillars, and stairs down to six long platforms. */
export function station() {
  const platforms = times(6, (i) => 20 + 26 * i);
  const pillar = (x, y) => ({ circle: [x, y, 0.4] });
  const thing = (name, floor, rect) => ({ name, floor, shape: { rect } });
  return {
    floors: {
      platforms: {
        walkable: { rect: [20, 20, 139, 220] },
        obstacles: [
          ...platforms.slice(1).map((x) => ({ rect: [x - 17, 19, 17, 222] })),
          ...platforms.flatMap((x) => times(12, (i) => pillar(x + 4.5, 66 + 14 * i))),
        ],
      },
      concourse: {
        elevation: 5,
        walkable: { rect: [0, 0, 180, 36] },
        obstacles: [
          ...times(30, (i) => pillar(8 + 11.7 * (i % 15), i < 15 ? 14 : 26)),
          ...times(10, (i) => room(6 + 17 * i, 0, 9, 8, 2.5, false).map((rect) => ({ rect }))).flat(),
        ],
      },
    },
    stairs: platforms.map((x) => ({
      from: { floor: 'concourse', at: [x + 4.5, 36] },
      to: { floor: 'platforms', at: [x + 4.5, 46] },
      width: 3,
    })),
    objects: [
      ...times(20, (i) =>
        thing(TRADES[i % TRADES.length], 'concourse', [7.5 + 17 * (i >> 1) + 4 * (i % 2), 1, 1.5, 0.8]),
      ),
      ...platforms.flatMap((x) =>
        times(6, (i) => thing(i % 3 ? 'bench' : 'vending machine', 'platforms', [x + 4.2, 72 + 28 * i, 0.6, 2])),
      ),
      ...times(6, (i) => ({
        ...thing(`entrance ${i + 1}`, 'concourse', i < 2 ? [179 * i, 15, 1, 8] : [17 + 34 * (i - 1), 0, 4, 1]),
        kind: 'exit',
      })),
    ],
  };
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

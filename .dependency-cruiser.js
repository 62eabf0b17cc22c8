// A room may import from the rooms after it in this list, and from none before it. See docs/architecture.md.
const ROOMS = [
  'apps/cli',
  'apps/studio',
  'apps/server',
  'commands',
  'three',
  'worker',
  'experiments',
  'report',
  'render',
  'import/loading',
  'inhabitants',
  'import/gtfs',
  'import/fds',
  'import/plans',
  'lexicon',
  'disk',
  'text',
  'language',
  'engine/simulation',
  'engine/transit',
  'engine/measure',
  'engine/scenario',
  'engine/direction',
  'engine/decision',
  'engine/perception',
  'engine/temperament',
  'engine/locomotion',
  'engine/agents',
  'engine/world',
  'engine/routing',
  'engine/surface',
  'engine/avoidance',
  'vision',
  'engine/core/expression',
  'engine/core/geometry',
  'engine/core/random',
  'engine/core/input',
  'engine/core/numeric',
];

const inRooms = (rooms) => `^src/(${rooms.join('|')})/`;
// Any simulation may be given an order or have people who know things by their shapes, so these two come along.
const ENGINE = ROOMS.filter((room) => room.startsWith('engine/') || ['language', 'vision'].includes(room));
const rule = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    ...ROOMS.slice(1).map((room, i) =>
      rule(
        `${room.replaceAll('/', '-')}-imports-downwards`,
        { path: inRooms([room]) },
        { path: inRooms(ROOMS.slice(0, i + 1)) },
      ),
    ),
    rule('every-room-has-its-place', {}, { path: '^src/[^/]+/', pathNot: inRooms(ROOMS) }),
    rule(
      'the-engine-stands-alone',
      { path: '^src/(index|simulate).ts' },
      { path: '^src/.+/', pathNot: inRooms(ENGINE) },
    ),
    rule(
      'the-engine-needs-no-node',
      { path: inRooms(ENGINE) },
      { dependencyTypes: ['core'], dependencyTypesNot: ['type-only', 'type-import', 'process-get-builtin-module'] },
    ),
    rule(
      'the-studio-uses-entry-points',
      { path: '^src/apps/studio/' },
      { path: '^src/.*/', pathNot: '^src/apps/studio/|^src/apps/server/studio/listing.ts$' },
    ),
    rule(
      'the-command-and-the-server-use-entry-points',
      { path: '^src/apps/(cli|server)/' },
      { path: '^src/(.*/|simulate)', pathNot: '^src/apps/(cli|server)/' },
    ),
    rule('no-cycles', {}, { circular: true }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: '/assembly/',
    tsPreCompilationDeps: true,
  },
};

// The limits on input, from the constants that enforce them.
import ts from 'typescript';
import { definitions } from './markdown.js';

const count = (value) => (value >= 1e6 ? `${(value / 1e6).toLocaleString('en')} million` : value.toLocaleString('en'));
const MB = (value) => `${count(value / 1e6)} MB`;
const km = (value) => `${value / 1000} km`;
const days = (value) => `${value / 86_400} days`;
const seconds = (value) => `${value} s`;
const ms = (value) => seconds(value / 1000);
const share = (value) => `${100 * value}%`;

/** Each limit has its words, its constant and its unit. `NAME in PATH` picks one of several constants of that name. */
const GROUPS = {
  Files: [
    ['A scenario or another text file', 'LIMITS.fileBytes', MB],
    ['Levels of nesting', 'LIMITS.nesting'],
    ['YAML aliases', 'LIMITS.yamlAliases'],
    ['Characters in an expression or a line of rules', 'LIMITS.expressionLength'],
    ['Rows of ratings or of a questionnaire', 'MOST_ROWS in csv'],
    ['Names in a list', 'MOST_NAMES'],
    ['A file of a GTFS feed', 'LIMITS.feedBytes', MB],
    ['Calls at one stop', 'LIMITS.calls'],
    ['Recorded trajectories', 'RECORDING_LIMITS.bytes', MB],
    ['Their rows', 'RECORDING_LIMITS.rows'],
    ['Characters in a row', 'RECORDING_LIMITS.lineLength'],
    ['A snapshot, unpacked', 'MOST_SNAPSHOT_BYTES', MB],
    ['A picture for `see`', 'MOST_BYTES in see', MB],
    ['Its pixels', 'MOST_PIXELS in vision'],
  ],
  'Floor plans': [
    ['A file', 'LIMITS.planBytes', MB],
    ['Pixels or cells', 'MOST_CELLS in plans'],
    ['Tiles', 'MOST_TILES in plans'],
    ['Points', 'MOST_POINTS in plans'],
    ['Triangles in glTF', 'MOST_TRIANGLES in gltf'],
    ['Triangles in IFC', 'MOST_TRIANGLES in ifc'],
    ['Values in JSON or DXF', 'MOST_VALUES'],
    ['XML elements', 'MOST_ELEMENTS'],
  ],
  Worlds: [
    ['Width and length', 'LIMITS.extent', km],
    ['Height above or below zero', 'LIMITS.height', km],
    ['Floors', 'LIMITS.floors'],
    ['Points in a shape or a navmesh', 'LIMITS.vertices'],
    ['Times that an outline crosses itself', 'MOST_CROSSINGS in geometry'],
    ['Parts of a look', 'MOST_PARTS in look'],
    ['Values of an FDS case (a larger one is thinned)', 'LIMITS.smokeValues'],
  ],
  'Runs and sweeps': [
    ['People at once (spawns then wait)', 'LIMITS.agents'],
    ['People a second from one spawn', 'LIMITS.spawnRate'],
    ['People in a group', 'LARGEST_GROUP in profile'],
    ['Duration', 'LIMITS.duration', days],
    ['Threads', 'LIMITS.threads'],
    ['Frames a second', 'MOST_FPS'],
    ['Variants', 'LIMITS.variants'],
    ['Runs', 'LIMITS.runs'],
    ['Runs at once', 'LIMITS.runsAtOnce'],
  ],
  'Rules and orders': [
    ['Words in a sentence', 'LIMITS.sentenceWords'],
    ['Rules and events, and different facts', 'LIMITS.statements'],
    ['Facts held, counted for each person', 'LIMITS.facts'],
    ['Orders waiting for one person', 'LIMITS.ordersWaiting'],
    ['Orders under way from rules, besides one each', 'LIMITS.ordersUnderWay'],
    ["One speaker's orders in a step (the rest wait)", 'LIMITS.ordersAStep'],
  ],
  'The server': [
    ['Connections', 'SERVER_LIMITS.connections'],
    ['Bytes in a message', 'SERVER_LIMITS.messageBytes'],
    ['Characters in a text that is sent in parts', 'SERVER_LIMITS.text'],
    ['Characters in all unfinished texts', 'SERVER_LIMITS.parts'],
    ['Time to read a text', 'SERVER_LIMITS.reading', ms],
    ['Characters in parts that earn that time again', 'SERVER_LIMITS.part'],
  ],
  'One client of the server': [
    ['Messages a second', 'SERVER_LIMITS.rate'],
    ['Messages in a burst', 'SERVER_LIMITS.burst'],
    ['Characters a second', 'SERVER_LIMITS.characterRate'],
    ['Characters in a burst', 'SERVER_LIMITS.characterBurst'],
    ["Share of the server's time", 'SERVER_LIMITS.share', share],
    ['Time in a burst', 'SERVER_LIMITS.work', ms],
    ['Refusals in a burst', 'STRIKES.most'],
    ['Rules and events', 'SERVER_LIMITS.rules'],
    ['Placed bodies', 'SERVER_LIMITS.bodies'],
    ['Answers in a step', 'SERVER_LIMITS.answers'],
    ['Unsent data', 'SERVER_LIMITS.backlog', MB],
    ['Unanswered pings', 'MOST_SILENCE'],
    ['Time to come back', 'SERVER_LIMITS.absence', seconds],
    ['Answers kept until then', 'SERVER_LIMITS.remembered'],
    ['Characters of receipts kept', 'SERVER_LIMITS.rememberedSize'],
  ],
};

/** A number, or a product of numbers. */
function evaluate(node) {
  if (ts.isNumericLiteral(node)) return Number(node.text);
  if (node.operatorToken?.kind === ts.SyntaxKind.AsteriskToken) return evaluate(node.left) * evaluate(node.right);
  throw new Error(`${node.getText()} is no plain number.`);
}

export function limitsPage({ constant }) {
  const listed = Object.values(GROUPS).flatMap((limits) => limits.map(([, place]) => place));
  for (const table of ['LIMITS', 'SERVER_LIMITS'])
    for (const { name } of constant(table).properties)
      if (!listed.includes(`${table}.${name.text}`)) throw new Error(`Add ${table}.${name.text} to ${import.meta.url}`);

  function valueAt(place) {
    const [path, where] = place.split(' in ');
    const [name, key] = path.split('.');
    const node = constant(name, where);
    return evaluate(key ? node.properties.find((property) => property.name.text === key).initializer : node);
  }
  return [
    '# Limits',
    'Input past a limit is refused with a message that names it. A megabyte is a million bytes.',
    ...Object.entries(GROUPS).flatMap(([heading, limits]) => [
      `## ${heading}`,
      definitions(limits.map(([term, place, unit = count]) => ({ term, meaning: unit(valueAt(place)) }))),
    ]),
  ];
}

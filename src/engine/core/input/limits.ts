/** What the product accepts. Each is far above real use, and input past one is refused at once. */
export const LIMITS = {
  /** Of one file of a GTFS feed, and of one stop's calls in it. */
  feedBytes: 2_000_000_000,
  calls: 200_000,
  /** That are kept of a fire's slices. A larger case is thinned to this. */
  smokeValues: 8_000_000,
  fileBytes: 32_000_000,
  /** A game level holds its textures too. */
  planBytes: 400_000_000,
  /** Of a document, and of brackets in an expression. */
  nesting: 50,
  yamlAliases: 10_000,
  expressionLength: 2000,
  /** In one shape. */
  vertices: 500_000,
  /** The width and the height of a world, in metres. */
  extent: 20_000,
  /** Of the ground, in metres above or below zero. */
  height: 9000,
  /** Present at once. */
  agents: 2_000_000,
  /** People a second from one spawn. */
  spawnRate: 100_000,
  /** Simulated seconds. */
  duration: 366 * 86_400,
  floors: 200,
  threads: 64,
  /** Of direction: words in a sentence, rules and events at once, and orders that wait for one person. */
  sentenceWords: 300,
  statements: 100_000,
  ordersWaiting: 100,
  /** For one speaker: firings, and people who are given an order. The rest of its statements wait for later steps. */
  ordersAStep: 50_000,
  /** That rules have given to single people, besides one for everyone present. */
  ordersUnderWay: 200_000,
  /** Counted once for each person, crowd or world that they are said of. */
  facts: 10_000_000,
  /** Of a sweep. */
  variants: 10_000,
  runs: 100_000,
  runsAtOnce: 1024,
} as const;

import { isIPv6 } from 'node:net';
import { openFile, OrderLog, UsageError } from '../../commands.ts';
import { counted, lengthOfTime, printable } from '../../report.ts';
import { isLoopback, LOOPBACK, newToken } from '../server/guard.ts';
import { listen } from '../server/server.ts';
import { stopSignal } from './stop-signal.ts';
import { describeAnswer, describeDoubts } from './terminal.ts';

interface ServeOptions {
  port: number;
  host?: string;
  token?: string;
  allowOrigin?: string[];
  speed: number;
  wait?: number;
  log?: string;
  force?: boolean;
  seed?: number;
  duration?: number;
  scale?: string;
  threads?: number;
  json?: boolean;
}

const UNKNOWN_HOST = ['EADDRNOTAVAIL', 'ENOTFOUND'];

function originOf(text: string): string {
  const { origin = 'null' } = URL.parse(text) ?? {};
  if (origin === 'null')
    throw new UsageError(`--allow-origin needs an address such as https://example.org, not "${text}"`);
  return origin;
}

export async function serve(file: string, options: ServeOptions): Promise<void> {
  const { port, host = LOOPBACK, speed, wait = 0, scale, json } = options;
  const token = options.token || process.env.THRONGWAY_TOKEN || (isLoopback(host) ? undefined : newToken());
  const origins = options.allowOrigin?.map(originOf);
  if (!options.force) OrderLog.refuseToReplace(options.log);
  const opened = await openFile(file, options);
  const { simulation, title } = opened;
  const tell = json ? console.error : console.log;
  try {
    const server = await listen(simulation, { port, host, token, origins, title, speed, wait }).catch((error) => {
      throw UNKNOWN_HOST.includes(error.code)
        ? new UsageError(`--host needs an address of this machine, not "${host}"`)
        : error;
    });
    const stop = stopSignal();
    let log: OrderLog;
    try {
      log = new OrderLog(simulation, options.log, () =>
        tell(`${log.file} is full. The run goes on, and the log repeats its first ${lengthOfTime(log.fullAt!)}.`),
      );
    } catch (error) {
      await server.close();
      throw error;
    }
    const query = token === undefined ? '' : `/?token=${encodeURIComponent(token)}`;
    tell(`Serving ${printable(title)} at ws://${isIPv6(host) ? `[${host}]` : host}:${server.port}${query}`);
    tell('Give that address to `throngway direct --server`, or attach the studio to it.');
    if (wait > 0) tell(`It starts once ${counted(wait, 'client has', 'clients have')} said something.`);
    for (const line of describeDoubts(opened.doubts)) tell(line);
    simulation.direction.on('answer', (answer) => {
      if (answer.by === undefined && (answer.type === 'warning' || answer.type === 'failed'))
        tell(describeAnswer(answer));
    });
    await server.run(stop, () => log.catchUp());

    const summary = opened.summary();
    const { done = 0, failed = 0 } = summary.orders ?? {};
    tell(`${lengthOfTime(summary.time)} simulated: ${counted(done, 'order')} done, and ${failed} failed.`);
    const scaled = scale === undefined ? '' : ` --scale "${scale}"`;
    if (log.file) tell(`To repeat it: throngway run ${file}${scaled} --replay ${log.file}`);
    if (json) console.log(JSON.stringify(summary, null, 2));
  } finally {
    simulation.dispose();
  }
}

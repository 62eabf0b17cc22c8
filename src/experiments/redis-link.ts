// The connection to Redis: it must answer at first, and after that is waited for however long it is away.
import { Redis } from 'ioredis';
import { refuse } from '../engine/core/input/input-error.ts';
import { BUILD } from './build.ts';

export const QUEUE = `throngway-${BUILD}`;

/** Milliseconds. */
const [FIRST_ANSWER, BETWEEN_TRIES] = [10_000, 500];

/** Settles as the work does, or with nothing once the signal has come. While Redis is away, its calls never end. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => resolve(undefined);
    signal.addEventListener('abort', giveUp);
    if (signal.aborted) giveUp();
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', giveUp));
  });
}

/** Those of the driver that take effect as text, and that the queue can work with. */
const PARAMETERS = ['db', 'family', 'username', 'password'];

/** Redis begins each error with a code. After these, the same call may succeed later. */
const PASSING = /^(LOADING|BUSY|TRYAGAIN|MASTERDOWN|UNBLOCKED|NOSCRIPT)\b/;

/** Whether Redis has refused a call, and would refuse it again: for a lack of rights or of memory, say. */
export const isDenial = (error: unknown): error is Error =>
  error instanceof Error && error.name === 'ReplyError' && !PASSING.test(error.message);

export const denied = ({ options }: Redis, cause: Error): Error =>
  new Error(`Redis at ${options.host}:${options.port} refuses the work: ${cause.message}`, { cause });

/** No message holds the URL itself, since it may have a password in it. */
export async function connect(url: string, notice: (message: string) => void): Promise<Redis> {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url) || !/^\/?\d*$/.test(new URL(url).pathname))
    refuse(['redis'], 'expected a URL such as redis://127.0.0.1:6379');
  const { host, searchParams } = new URL(url);
  const stray = [...searchParams.keys()].find((name) => !PARAMETERS.includes(name));
  if (stray !== undefined)
    throw new Error(`Redis at ${host} cannot be used with "${stray}"; the parameters are ${PARAMETERS.join(', ')}`);
  const redis = new Redis(url, {
    maxRetriesPerRequest: null,
    retryStrategy: () => BETWEEN_TRIES,
    disconnectTimeout: 100,
  });
  const fault = await new Promise<string | undefined>((resolve) => {
    setTimeout(resolve, FIRST_ANSWER, 'it does not answer').unref();
    redis.once('ready', () => resolve(undefined));
    redis.on('error', (error: NodeJS.ErrnoException) => resolve(error.code ?? error.message));
  });
  if (fault !== undefined) {
    redis.disconnect();
    throw new Error(`Redis at ${host} cannot be reached: ${fault}`);
  }
  let isAway = false;
  const tell = (away: boolean, message: string): void => {
    if (away !== isAway) notice(message);
    isAway = away;
  };
  redis.on('reconnecting', () => tell(true, `Redis at ${host} has gone; waiting for it to come back.`));
  redis.on('ready', () => tell(false, `Redis at ${host} is back.`));
  return redis;
}

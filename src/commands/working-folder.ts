// The hidden folder in which a command writes its results. It also tells other commands that the output folder is in use.
import { hash } from 'node:crypto';
import * as fs from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { UsageError } from './usage-error.ts';

const NAME = /^\.unfinished-[a-z]+-(?<pid>\d+)-(?:(?<host>[\da-f]{8})-)?[^-]+$/;
const HOST = hash('sha256', hostname()).slice(0, 8);

/** Milliseconds between two touches of the folder, by which its owner shows that it lives. */
const HEARTBEAT = 2000;
/** Milliseconds without a touch after which the owner is dead. On this machine, its id may have gone to another process. */
const SILENCE = { here: 600_000, elsewhere: 30_000 };
/** Milliseconds that a command which started at the same moment has to give way. */
const GIVING_WAY = 1000;

interface Work {
  path: string;
  pid: number;
  isLive: boolean;
}

function isRunning(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export const entriesOf = (folder: string): string[] =>
  fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? fs.readdirSync(folder) : [];

function workIn(out: string): Work[] {
  return entriesOf(out).flatMap((name) => {
    const [owner, path] = [NAME.exec(name)?.groups, join(out, name)];
    const stats = owner && fs.statSync(path, { throwIfNoEntry: false });
    if (!stats) return [];
    const [pid, silence] = [Number(owner.pid), Date.now() - stats.mtimeMs];
    const isHere = (owner.host ?? HOST) === HOST;
    return [{ path, pid, isLive: isHere ? silence < SILENCE.here && isRunning(pid) : silence < SILENCE.elsewhere }];
  });
}

const inUse = (out: string, { pid }: Work): UsageError =>
  new UsageError(`"${out}" is in use by another run (process ${pid}): wait for it to end, or choose another --out`);

/** The working folders that killed or failed commands have left. Throws a `UsageError` if a command is still at work. */
export function abandonedIn(out: string): string[] {
  const all = workIn(out);
  const live = all.find(({ isLive }) => isLive);
  if (live) throw inUse(out, live);
  return all.map(({ path }) => path);
}

export class WorkingFolder {
  readonly path: string;
  private readonly heartbeat: NodeJS.Timeout;

  private constructor(
    private readonly out: string,
    command: string,
  ) {
    this.path = fs.mkdtempSync(join(out, `.unfinished-${command}-${process.pid}-${HOST}-`));
    const touch = (): void => fs.utimes(this.path, new Date(), new Date(), () => {});
    this.heartbeat = setInterval(touch, HEARTBEAT).unref();
  }

  /** Each command makes its folder before it looks for others, so two never both go on. The higher id gives way. */
  static async claim(out: string, command: string): Promise<WorkingFolder> {
    const own = new WorkingFolder(out, command);
    for (const began = Date.now(); ; await setTimeout(20)) {
      const rivals = own.others().filter(({ isLive }) => isLive);
      if (rivals.length === 0) return own;
      if (rivals.every(({ pid }) => pid > process.pid) && Date.now() - began < GIVING_WAY) continue;
      own.release(false);
      throw inUse(out, rivals[0]);
    }
  }

  others(): Work[] {
    return workIn(this.out).filter(({ path }) => path !== this.path);
  }

  /** Takes the place of this folder, which must still be empty. */
  takeOver(abandoned: string): void {
    fs.utimesSync(abandoned, new Date(), new Date());
    // Windows renames no folder onto another.
    if (process.platform === 'win32') fs.rmdirSync(this.path);
    fs.renameSync(abandoned, this.path);
  }

  release(keepsFiles: boolean): void {
    clearInterval(this.heartbeat);
    if (!keepsFiles) fs.rmSync(this.path, { recursive: true, force: true });
  }
}

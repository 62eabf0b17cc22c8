// The server and the rule client as processes, which end with the test that started them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished, vi } from 'vitest';
import { STARTING } from '../cli/command.js';

export const until = (holds) => vi.waitUntil(holds, { timeout: 90_000, interval: 10 });

export function start(args, options = {}, whenOver = onTestFinished) {
  const child = spawn(process.execPath, [...STARTING, ...args.map(String)], options);
  const running = { child, stdout: '', stderr: '', ended: once(child, 'close').then(([status]) => status) };
  for (const stream of ['stdout', 'stderr']) child[stream].on('data', (data) => (running[stream] += data));
  whenOver(() => void child.kill('SIGKILL'));
  return running;
}

export async function serve(args, options, whenOver) {
  const server = start(['serve', ...args, '--port', 0], options, whenOver);
  const printed = () => /ws:\S+(?=\n)/.exec(server.stdout + server.stderr)?.[0];
  await until(() => printed() || server.child.exitCode !== null);
  if (!printed()) throw new Error(server.stderr);
  return Object.assign(server, { url: printed() });
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { onTestFinished } from 'vitest';
import { STARTING } from './command.js';

/** Starts a program that lasts at most for the test. `end` sends it a signal, if given one, and waits for it. */
export function started(program, args, cwd) {
  const child = spawn(program, args.map(String), { cwd });
  const printed = { stdout: '', stderr: '' };
  for (const stream of Object.keys(printed)) child[stream].on('data', (text) => (printed[stream] += text));
  const ended = once(child, 'close').then(([status, signal]) => ({ status, signal, ...printed }));
  const end = (signal) => {
    if (signal) child.kill(signal);
    return ended;
  };
  onTestFinished(() => end('SIGKILL'));
  return { printed, end };
}

export const launch = (folder, ...args) => started(process.execPath, [...STARTING, ...args], folder.root);

// Where a reader follows one page: a folder with the package installed, a shell, and whatever servers have been started.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { folderWith, STARTING } from '../cli/command.js';
import { freePort } from '../lexicon/store/mariadb.js';

export const fixture = (name) => resolve('test/docs/fixtures', name);

export class Desk {
  folder = folderWith();
  /** The addresses of this desk's own `throngway serve` and Redis, by their scheme. */
  addresses = {};
  /** The command that was last left running. */
  terminal;

  constructor() {
    mkdirSync(this.folder.path('node_modules'));
    symlinkSync(resolve('.'), this.folder.path('node_modules/throngway'));
    for (const name of ['node_modules/three', 'node_modules/@gltf-transform', 'node_modules/@napi-rs'])
      symlinkSync(resolve(name), this.folder.path(name));
    this.copy('examples', 'examples');
  }

  copy(from, name = '.') {
    cpSync(from, this.folder.path(name), { recursive: true });
  }

  /** The text with this desk's servers in place of those that it names, so that no other is ever called. */
  async pointed(text) {
    if (/rediss?:\/\//.test(text) && !this.addresses.redis) {
      const port = await freePort();
      await this.start(`exec redis-server --bind 127.0.0.1 --port ${port} --save ''`).prints(/Ready to accept/);
      this.addresses.redis = `redis://127.0.0.1:${port}`;
    }
    return text.replace(/\b(ws|redis|mysql)s?:\/\/[^\s'"`]+/g, (address, scheme) => {
      expect(this.addresses[scheme], `a server of the page's own for ${address}`).toBeDefined();
      return this.addresses[scheme];
    });
  }

  /** Gives a line to the shell. `throngway` is the built command, with any `flags` added. */
  start(line, flags = '') {
    const command = [process.execPath, ...STARTING].map((word) => `"${word}"`).join(' ');
    const script = `npx() { "$@"; }; throngway() { exec ${command} "$@" ${flags}; }; ${line}`;
    const child = spawn('sh', ['-c', script], { cwd: this.folder.root });
    const ended = once(child, 'close').then(([status]) => status);
    onTestFinished(() => child.kill('SIGKILL') && ended);
    const terminal = {
      printed: '',
      type: (text) => child.stdin.write(text),
      async prints(pattern) {
        const isSettled = () => pattern.test(terminal.printed) || child.stdout.closed;
        await vi.waitUntil(isSettled, { timeout: 90_000, interval: 20 }).catch(() => {});
        expect(terminal.printed, line).toMatch(pattern);
        return pattern.exec(terminal.printed)[0];
      },
      async succeeds() {
        expect(await ended, `${line}\n${terminal.printed}`).toBe(0);
        return terminal.printed;
      },
    };
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (text) => (terminal.printed += text));
    return terminal;
  }

  /** Runs a line that must succeed, and gives what it printed. */
  run(line, flags) {
    return this.start(line, flags).succeeds();
  }
}

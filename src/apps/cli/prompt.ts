// A prompt with history and completion, above which other lines can be printed while someone types.
import { mkdirSync, readFileSync, existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { clearLine, createInterface, cursorTo, type Interface } from 'node:readline';
import { writeWhole } from '../../node.ts';

const REMEMBERED = 500;

const historyFile = (): string =>
  join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'throngway', 'history');

export class Prompt {
  readonly lines: AsyncIterable<string>;
  private readonly reader: Interface;
  readonly isTerminal = Boolean(process.stdin.isTTY && process.stdout.isTTY);
  private isOpen = true;

  constructor(complete: (text: string) => Promise<{ from: number; options: string[] }>) {
    const file = historyFile();
    this.reader = createInterface({
      input: process.stdin,
      output: this.isTerminal ? process.stdout : undefined,
      terminal: this.isTerminal,
      history: this.isTerminal && existsSync(file) ? readFileSync(file, 'utf8').split('\n').filter(Boolean) : [],
      historySize: REMEMBERED,
      removeHistoryDuplicates: true,
      completer: (text: string, done: (error: null, result: [string[], string]) => void) =>
        complete(text).then(
          ({ from, options }) => done(null, [options, text.slice(from)]),
          () => done(null, [[], text]),
        ),
    });
    // Lines that come before anyone asks for them are kept from here on.
    const lines = this.reader[Symbol.asyncIterator]();
    this.lines = { [Symbol.asyncIterator]: () => lines };
    this.reader.on('close', () => (this.isOpen = false));
    this.reader.on('history', (history) => {
      try {
        mkdirSync(dirname(file), { recursive: true });
        writeWhole(file, history.join('\n'));
      } catch {
        // A home folder that cannot be written to only costs the history.
      }
    });
  }

  show(): void {
    if (this.isTerminal && this.isOpen) this.reader.prompt(true);
  }

  print(text: string, stream: NodeJS.WriteStream = process.stdout): void {
    if (this.isTerminal) {
      cursorTo(process.stdout, 0);
      clearLine(process.stdout, 0);
    }
    stream.write(`${text}\n`);
    this.show();
  }

  close(): void {
    this.reader.close();
  }
}

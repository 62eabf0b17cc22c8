// The rule client: it sends a file of rules to a server, and then whatever is typed.
import { hash } from 'node:crypto';
import { hostname } from 'node:os';
import { basename, resolve } from 'node:path';
import type { Receipt } from '../../index.ts';
import { describeProblem, InputError, type Problem } from '../../problems.ts';
import { readText } from '../../node.ts';
import { connect, type Client } from '../server/client.ts';
import { counted, lengthOfTime, printable } from '../../report.ts';
import { UsageError } from '../../commands.ts';
import { Prompt } from './prompt.ts';
import { stopSignal } from './stop-signal.ts';
import { describeAnswer } from './terminal.ts';

interface DirectOptions {
  server: string;
  token?: string;
  name?: string;
  crowd?: string;
  json?: boolean;
}

const HELP = `Type a rule, an event or an order. Tab completes a word.
  if Laura has no ticket then she buys one     at 90 Laura has to take the train     group 1 goes to the bench
  sound the alarm    take over NAME    release NAME    rules    why RULE    withdraw RULE    crowds    quit`;

const hashOf = (text: string): string => hash('sha256', text).slice(0, 6);

/** The same file on the same machine has the same name, so a client that is started again carries on where it was. */
const nameFor = (file: string): string => `${basename(file).slice(0, 80)}#${hashOf(hostname() + resolve(file))}`;

class Conversation {
  readonly prompt: Prompt;
  /** Whether it has given rules or events, which last only as long as it stays. */
  hasRules = false;
  private readonly awaited = new Set<number>();
  private readonly answered = new Set<number>();
  private onQuiet = (): void => {};

  constructor(
    private readonly client: Client,
    private readonly json: boolean,
  ) {
    this.prompt = new Prompt((text) => client.complete(text));
    client.on('answer', (answer) => {
      this.prompt.print(json ? JSON.stringify(answer) : describeAnswer(answer));
      if (answer.type !== 'done' && answer.type !== 'failed') return;
      if (!this.awaited.delete(answer.statement)) this.answered.add(answer.statement);
      if (this.awaited.size === 0) this.onQuiet();
    });
    client.on('status', (status) => {
      if (status === 'connected') this.note('Connected again.');
      if (status === 'reconnecting') this.note('The connection is lost: trying again.');
    });
  }

  note(text: string): void {
    this.prompt.print(text.split('\n').map(printable).join('\n'), this.json ? process.stderr : process.stdout);
  }

  /** Resolves when every order has been answered. */
  quiet(): Promise<void> {
    return new Promise((resolve) => (this.awaited.size === 0 ? resolve() : (this.onQuiet = resolve)));
  }

  async sendFile(file: string, text: string): Promise<void> {
    const inFile = (problem: Problem): Problem => ({ ...problem, file });
    const receipt = await this.client.say(text, { id: `file ${hashOf(text)}` }).catch((error) => {
      throw error instanceof InputError ? new InputError(error.problems.map(inFile)) : error;
    });
    this.take(receipt, (problem) => describeProblem(inFile(problem)));
    const count = (type: string): string =>
      counted(receipt.statements.filter((statement) => statement.type === type).length, type);
    this.note(`${file}: ${count('rule')}, ${count('event')} and ${count('order')}.`);
  }

  /** Returns whether it was taken. */
  async sendLine(line: string, number: number): Promise<boolean> {
    const { client, prompt } = this;
    const describe = (problem: Problem): string =>
      prompt.isTerminal
        ? `${' '.repeat((problem.column ?? 1) + 1)}^ ${problem.message}`
        : describeProblem({ ...problem, file: 'stdin', line: number });
    try {
      if (/^\s*(help|\?)\s*$/i.test(line)) this.note(HELP);
      else if (/^\s*crowds\s*$/i.test(line))
        for (const { name, control, present, controller } of await client.crowds())
          this.note(`${name}: ${present} ${control}${controller ? `, controlled by ${controller}` : ''}`);
      else if (line.trim() !== '') {
        const receipt = await client.say(line);
        this.take(receipt, describe);
        for (const { type, name, reply } of receipt.statements)
          if (!reply && (type === 'rule' || type === 'event')) this.note(`${name} is added`);
      }
      return true;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      for (const problem of error.problems) prompt.print(printable(describe(problem)), process.stderr);
      return false;
    }
  }

  private take({ statements, warnings }: Receipt, describe: (problem: Problem) => string): void {
    for (const warning of warnings) this.note(describe({ ...warning, message: `warning: ${warning.message}` }));
    for (const { id, type, reply } of statements) {
      if (reply) this.note(reply);
      if (type === 'order' && !this.answered.has(id)) this.awaited.add(id);
      this.hasRules ||= type === 'rule' || type === 'event';
    }
  }
}

async function converse(talk: Conversation, file: string | undefined, text: string): Promise<void> {
  const { prompt } = talk;
  if (file !== undefined) await talk.sendFile(file, text);
  if (prompt.isTerminal) talk.note('Type "help" for help.');
  let number = 0;
  for await (const line of prompt.lines) {
    if (/^\s*(quit|exit)\s*$/i.test(line)) return;
    if (!(await talk.sendLine(line, ++number)) && !prompt.isTerminal) process.exitCode = 2;
    prompt.show();
  }
  // With nobody at a keyboard, it stays for its answers, and for as long as it has rules.
  if (!prompt.isTerminal) await (talk.hasRules ? new Promise(() => {}) : talk.quiet());
}

export async function direct(
  file: string | undefined,
  { server, crowd, json = false, ...options }: DirectOptions,
): Promise<void> {
  const text = file === undefined ? '' : readText(file);
  if (!URL.canParse(server.includes('://') ? server : `ws://${server}`))
    throw new UsageError(`--server needs an address such as ws://127.0.0.1:7420, not "${server}"`);
  const name = options.name ?? (file && nameFor(file));
  const client = await connect(server, {
    token: options.token ?? (process.env.THRONGWAY_TOKEN || undefined),
    name,
    crowd,
  });
  const talk = new Conversation(client, json);
  const { title, time, resumed } = client.welcome;
  talk.note(`${resumed ? 'Back in' : 'Directing'} ${title}, ${lengthOfTime(time)} into the run.`);
  const over = new Promise<void>((resolve, reject) => {
    stopSignal().addEventListener('abort', () => resolve());
    client.on('end', (summary) => resolve(talk.note(`The run has ended after ${lengthOfTime(summary.time)}.`)));
    // A closed client rejects every request with the reason.
    client.on('status', (status) => status === 'closed' && client.crowds().catch(reject));
  });
  try {
    await Promise.race([over, converse(talk, file, text)]);
  } finally {
    talk.prompt.close();
    await client.close();
  }
}

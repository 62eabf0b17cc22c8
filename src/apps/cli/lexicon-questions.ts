// Asks a person at a terminal about doubtful names. Each answer is saved at once.
import { createInterface } from 'node:readline';
import type { PickedSense, Questions, Synset } from '../../commands.ts';
import { counted, printable } from '../../report.ts';
import { describeSense, sensesOf } from './lexicon-text.ts';

const HELP = 'Type a number, another word for the thing, or 0 for none. Enter skips one, and q skips the rest.';

/** Undefined when the person has had enough. */
type Ask = () => Promise<string | undefined>;

function offer(pick: PickedSense): Synset[] {
  const [{ name, synset, hint }, senses] = [pick, sensesOf(pick)];
  console.log(printable(synset ? `What is "${name}"?` : `"${name}" is unknown${hint || '.'}`));
  senses.forEach((sense, i) => console.log(`  ${i + 1}. ${describeSense(sense)}`));
  return senses.map((sense) => sense.synset);
}

async function settle(pick: PickedSense, ask: Ask, questions: Questions): Promise<Synset | null | 'skip' | 'stop'> {
  for (let choices = offer(pick); ;) {
    const reply = await ask();
    if (reply === undefined || reply.toLowerCase() === 'q') return 'stop';
    if (reply === '') return 'skip';
    if (reply === '0') return null;
    const chosen = /^\d+$/.test(reply) ? choices[Number(reply) - 1] : questions.synset(reply);
    if (chosen?.pos === 'n') return chosen;
    if (/^\d+$/.test(reply)) console.log(HELP);
    else choices = offer(questions.lookUp(reply));
  }
}

export async function askAboutDoubts(questions: Questions): Promise<void> {
  const { doubts, answersFile } = questions;
  console.log(`${counted(doubts.length, 'name')} to settle. ${HELP}\n`);
  // The terminal edits the line itself, so Ctrl-C ends the program as usual.
  const terminal = createInterface({ input: process.stdin, terminal: false });
  const lines = terminal[Symbol.asyncIterator]();
  const ask: Ask = async () => {
    process.stdout.write('> ');
    return (await lines.next()).value?.trim();
  };
  let answered = 0;
  try {
    for (const pick of doubts) {
      const answer = await settle(pick, ask, questions);
      console.log();
      if (answer === 'stop') break;
      if (answer === 'skip') continue;
      questions.answer(pick, answer);
      answered++;
    }
  } finally {
    terminal.close();
  }
  if (answered > 0) console.log(`Kept ${counted(answered, 'answer')} in ${answersFile}\n`);
}

// Asks a person at a terminal about doubtful names. Each answer is saved at once.
import { createInterface } from 'node:readline';
import { keepAnswer } from '../../import/loading/keep-answer.ts';
import { questionOf } from '../../lexicon/words/answers.ts';
import { pickSenses, type NameEntry, type PickedSense } from '../../lexicon/words/senses.ts';
import type { Synset, WordNet } from '../../lexicon/words/wordnet.ts';
import { answersFileOf } from '../../import/loading/answers-file.ts';
import { counted } from '../../report/wording.ts';
import { describeSense, sensesOf } from './lexicon-text.ts';
import { printable } from './terminal.ts';

const HELP = 'Type a number, another word for the thing, or 0 for none. Enter skips one, and q skips the rest.';

/** Undefined when the person has had enough. */
type Ask = () => Promise<string | undefined>;

function offer(pick: PickedSense): Synset[] {
  const [{ name, synset, hint }, senses] = [pick, sensesOf(pick)];
  console.log(printable(synset ? `What is "${name}"?` : `"${name}" is unknown${hint || '.'}`));
  senses.forEach((sense, i) => console.log(`  ${i + 1}. ${describeSense(sense)}`));
  return senses.map((sense) => sense.synset);
}

async function settle(pick: PickedSense, ask: Ask, wordnet: WordNet): Promise<Synset | null | 'skip' | 'stop'> {
  for (let choices = offer(pick); ;) {
    const reply = await ask();
    if (reply === undefined || reply.toLowerCase() === 'q') return 'stop';
    if (reply === '') return 'skip';
    if (reply === '0') return null;
    const chosen = /^\d+$/.test(reply) ? choices[Number(reply) - 1] : wordnet.synset(reply);
    if (chosen?.pos === 'n') return chosen;
    if (/^\d+$/.test(reply)) console.log(HELP);
    else choices = offer(pickSenses([{ name: reply }], wordnet)[0]);
  }
}

/** Says whether anything was answered. */
export async function askAboutDoubts(
  file: string,
  entries: readonly NameEntry[],
  picks: PickedSense[],
  wordnet: WordNet,
): Promise<boolean> {
  const doubts = new Map<string, PickedSense>();
  picks.forEach((pick, i) => {
    if (pick.doubtful && !doubts.has(questionOf(entries[i]))) doubts.set(questionOf(entries[i]), pick);
  });
  if (doubts.size === 0) return false;
  console.log(`${counted(doubts.size, 'name')} to settle. ${HELP}\n`);
  // The terminal edits the line itself, so Ctrl-C ends the program as usual.
  const terminal = createInterface({ input: process.stdin, terminal: false });
  const lines = terminal[Symbol.asyncIterator]();
  const ask: Ask = async () => {
    process.stdout.write('> ');
    return (await lines.next()).value?.trim();
  };
  let answered = 0;
  try {
    for (const [question, pick] of doubts) {
      const answer = await settle(pick, ask, wordnet);
      console.log();
      if (answer === 'stop') break;
      if (answer === 'skip') continue;
      keepAnswer(file, question, answer?.name ?? null);
      answered++;
    }
  } finally {
    terminal.close();
  }
  if (answered > 0) console.log(`Kept ${counted(answered, 'answer')} in ${answersFileOf(file)}\n`);
  return answered > 0;
}

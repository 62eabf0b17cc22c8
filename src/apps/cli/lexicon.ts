import { readNames, type NamesOptions } from '../../commands.ts';
import { counted } from '../../report.ts';
import { askAboutDoubts } from './lexicon-questions.ts';
import { describeLexicon } from './lexicon-text.ts';

export async function lexicon(
  file: string,
  { ask, json, ...options }: NamesOptions & { ask: boolean; json?: boolean },
): Promise<void> {
  const mayAsk = ask && !json && process.stdin.isTTY && process.stdout.isTTY;
  const read = await readNames(file, { ...options, settle: mayAsk ? askAboutDoubts : undefined });
  if (json) return console.log(JSON.stringify(read.senses, null, 2));
  const { nodes, edited, stored } = read;
  const edits = edited?.length ? `, keeping your edits to ${edited.join(', ')}` : '';
  const written = [
    edited && `Wrote ${counted(nodes.length, 'module')} to ${options.modules}${edits}`,
    options.draw !== undefined && `Drew the hierarchy in ${options.draw}`,
    stored !== undefined && `Stored it all in ${stored}`,
  ];
  console.log([...describeLexicon(file, read), ...written.filter(Boolean)].join('\n'));
}

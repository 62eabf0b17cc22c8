// The commands and their flags, from the built command's own help.
import { execFileSync } from 'node:child_process';
import { code, definitions } from './markdown.js';

const helpOf = (...command) =>
  execFileSync(process.execPath, ['dist/cli.js', ...command, '--help'], { encoding: 'utf8' });

const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`.replaceAll('*', '\\*');

/** The help's lines under a heading, with those that it has wrapped joined again. */
function rowsUnder(heading, help) {
  const lines = (help.split(`\n${heading}:\n`)[1] ?? '').split('\n\n')[0].replace(/\n {3,}/g, ' ');
  return [...lines.matchAll(/^ {2}(\S+(?: \S+)*) {2,}(.*)/gm)]
    .map(([, term, text]) => ({ term, text }))
    .filter(({ term }) => !/^help|--help/.test(term));
}

export function commandsPage() {
  /** By a flag with its text, the first command that has it. */
  const firstUse = new Map();
  const sections = rowsUnder('Commands', helpOf()).flatMap(({ term: usage, text: purpose }) => {
    const [name] = usage.split(' ');
    const help = helpOf(name);
    const repeats = {};
    const entries = [...rowsUnder('Arguments', help), ...rowsUnder('Options', help)].flatMap(({ term, text }) => {
      const first = firstUse.get(term + text);
      if (first) (repeats[first] ??= []).push(code(term.replace(/ <.*/, '')));
      else firstUse.set(term + text, name);
      return first ? [] : { term: code(term), meaning: sentence(text) };
    });
    for (const [first, flags] of Object.entries(repeats))
      entries.push({ term: flags.join(', '), meaning: `As for ${code(first)}.` });
    return [
      `## ${name}`,
      `${code(`throngway ${usage.replace(' [options]', '')}`)}: ${sentence(purpose)}`,
      definitions(entries),
    ];
  });
  return [
    '# Commands',
    `The exit status is 0 on success, 2 for bad input and 1 for anything else, such as a full disk or a stopped run.
A fault in a file is reported as \`file:line:column: cause\`, and \`THRONGWAY_DEBUG=1\` adds a stack trace to other errors.
With \`--json\`, standard output is the JSON alone.`,
    ...sections,
  ];
}

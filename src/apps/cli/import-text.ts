import { describePlanNotes, importFile, listed, type ImportFileOptions } from '../../commands.ts';
import { printable } from '../../report.ts';

export async function importCommand(
  plan: string,
  { json, ...options }: ImportFileOptions & { json?: boolean },
): Promise<void> {
  const { facts, exits, startAreas, ...findings } = await importFile(plan, options);
  if (json) return console.log(JSON.stringify({ format: 1, ...findings }, null, 2));
  const { world, preview, notes } = findings;
  const ways = Object.entries({ Exits: exits, 'Start areas': startAreas }).flatMap(([heading, names]) =>
    names.length > 0 ? printable(`${heading}: ${listed(names)}`) : [],
  );
  const results = [`${plan}: ${facts}.`, ...ways, `World: ${world}`, `Preview: ${preview}`];
  console.log([...describePlanNotes(notes), '', ...results].join('\n'));
}

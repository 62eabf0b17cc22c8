import { checkFile, describePlanNotes, type CheckOptions } from '../../commands.ts';
import { counted, figure } from '../../report.ts';
import { describeInferences } from './inferences.ts';
import { describeWarning } from './terminal.ts';

export async function check(file: string, options: CheckOptions & { json?: boolean }): Promise<void> {
  const checked = await checkFile(file, options);
  if (options.json) return console.log(JSON.stringify({ format: 1, ...checked }, null, 2));
  const { type, walkableArea, objects, warnings, inferred, planNotes, people } = checked;
  const place = [`${figure(walkableArea, 1)} m² to walk on`, counted(objects.length, 'object')];
  const facts = [...(type === 'profile' ? [] : place), counted(warnings.length, 'warning')];
  const lines = [
    ...describePlanNotes(planNotes),
    ...describeInferences(inferred),
    ...warnings.map(describeWarning),
    ...people,
  ];
  console.log([...lines, `${file} is a valid ${type}: ${facts.join(', ')}.`].join('\n'));
}

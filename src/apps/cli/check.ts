import { disk } from '../../import/loading/disk.ts';
import { loadFile } from '../../import/loading/load.ts';
import { withScale } from '../../import/loading/plan-world.ts';
import { counted, figure } from '../../report/wording.ts';
import { findingsOf } from './findings.ts';
import { describeInferences } from './inferences.ts';
import { describePlanNotes } from './plan-notes.ts';
import { writeResolved } from './resolved-file.ts';
import { describeWarning } from './terminal.ts';

interface CheckOptions {
  out?: string;
  scale?: string;
  force?: boolean;
  json?: boolean;
}

export async function check(file: string, { out, scale, force, json }: CheckOptions): Promise<void> {
  const loaded = await loadFile(disk, file, withScale(scale));
  const { kind: type, inferences, planNotes } = loaded;
  const findings = await findingsOf(loaded);
  if (out !== undefined) writeResolved(loaded, out, force);
  if (json)
    return console.log(
      JSON.stringify({ format: 1, type, ...findings, inferred: inferences.inferred, planNotes }, null, 2),
    );
  const { walkableArea, objects, warnings } = findings;
  const place = [`${figure(walkableArea, 1)} m² to walk on`, counted(objects.length, 'object')];
  const facts = [...(type === 'profile' ? [] : place), counted(warnings.length, 'warning')];
  const lines = [...describePlanNotes(planNotes), ...describeInferences(inferences), ...warnings.map(describeWarning)];
  console.log([...lines, `${file} is a valid ${type}: ${facts.join(', ')}.`].join('\n'));
}

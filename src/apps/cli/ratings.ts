import { stringify } from 'yaml';
import { rateFile, type RateOptions } from '../../commands.ts';
import { figure } from '../../report.ts';
import { aligned } from './terminal.ts';

export async function ratings(file: string, options: RateOptions & { json?: boolean }): Promise<void> {
  const { types, profile } = await rateFile(file, options);
  if (options.json) return console.log(JSON.stringify({ format: 1, types, profile }, null, 2));
  const tables = types.flatMap((type) =>
    aligned([
      [type.name, 'Ratings', 'Mean', 'Value'],
      ...type.parameters.map(({ name, ratings, mean, value }) => [
        name,
        figure(ratings),
        figure(mean, 2),
        figure(value, 2),
      ]),
    ]),
  );
  console.log([`${file}, on the study's ranges:`, ...tables, ''].join('\n'));
  console.log(
    `The profile for motion: ${options.motion}${options.out === undefined ? `\n\n${stringify(profile).trim()}` : ` is in ${options.out}.`}`,
  );
}

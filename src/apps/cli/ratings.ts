import { stringify } from 'yaml';
import { profileOf, readRatings, type RatingOptions } from '../../import/loading/ratings.ts';
import { figure } from '../../report/wording.ts';
import { writeData } from './resolved-file.ts';
import { aligned } from './terminal.ts';

interface RatingsOptions extends RatingOptions {
  out?: string;
  force?: boolean;
  json?: boolean;
}

export function ratings(file: string, options: RatingsOptions): void {
  const types = readRatings(file);
  const profile = profileOf(types, options);
  if (options.out !== undefined) writeData(profile, [file], options.out, options.force);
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

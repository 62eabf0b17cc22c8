// A study's ratings into a profile.
import type { ProfileInput } from '../engine/agents/schema.ts';
import { profileOf, readRatings, type RatedType, type RatingOptions } from '../import/loading/ratings.ts';
import { writeData } from './resolved-file.ts';

export interface RateOptions extends RatingOptions {
  out?: string;
  force?: boolean;
}

export interface RatedFile {
  types: RatedType[];
  profile: ProfileInput;
}

export async function rateFile(file: string, options: RateOptions = {}): Promise<RatedFile> {
  const types = readRatings(file);
  const profile = profileOf(types, options);
  if (options.out !== undefined) writeData(profile, [file], options.out, options.force);
  return { types, profile };
}

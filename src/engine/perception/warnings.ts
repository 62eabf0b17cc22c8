import type { Crowd } from '../agents/crowd.ts';
import { problemAt, type Problem } from '../core/input/input-error.ts';
import { nameKey } from '../core/input/names.ts';
import type { World } from '../world/world.ts';

/** Signs that point to nothing, and people who go by shapes where nothing has any. */
export function sightWarnings({ directory }: World, crowds: readonly Crowd[]): Problem[] {
  const entities = [...directory.entities.values()];
  const signs = entities.flatMap(({ nature: { pointsTo = [] }, spec, path }) =>
    pointsTo
      .filter((name) => directory.matching(nameKey(name)).length === 0 && !directory.mayCome(name))
      .map((name) =>
        problemAt(path, {
          code: 'sign-to-nothing',
          data: { ...directory.unknown('name or kind', name, true).data, sign: spec.name },
        }),
      ),
  );
  const lost = crowds
    .filter(({ profile }) => profile.knows === 'by shapes' && entities.every(({ nature }) => !nature.look))
    .map(({ spec, path }) => problemAt(path, { code: 'nothing-has-a-look', data: { crowd: spec.name } }));
  return [...signs, ...lost];
}

// What a thing is after inheritance, written out again as a world would write it.
import type { Value } from '../../engine/core/expression/vocabulary.ts';
import type { Nature } from '../../engine/world/kinds.ts';
import type { ServiceSpec } from '../../engine/world/schema.ts';

export interface WrittenNature {
  solid?: boolean;
  actions: string[];
  attributes: Record<string, Value>;
  services: Record<string, Record<string, unknown>>;
}

function time(seconds: number): string | number {
  if (!Number.isInteger(seconds)) return seconds;
  return seconds > 0 && seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
}

function writtenTakes(takes: ServiceSpec['takes']): unknown {
  if (typeof takes !== 'object') return takes && time(takes);
  if ('until' in takes) return takes;
  const { family, a, b, min, max } = takes;
  const parameters = family === 'exponential' ? time(a) : [time(a), family === 'weibull' ? b : time(b)];
  return { [family]: parameters, min, max };
}

const writtenService = ({ takes, slots, stands, ...rest }: ServiceSpec): Record<string, unknown> => ({
  ...rest,
  takes: writtenTakes(takes),
  slots: slots !== undefined && slots > 1e9 ? 'unlimited' : slots,
  stands: stands?.map(({ x, y }) => [x, y]),
});

const written = new WeakMap<Nature, WrittenNature>();

export function writtenNature(nature: Nature): WrittenNature {
  const { solid, actions, attributes, services } = nature;
  if (!written.has(nature)) {
    written.set(nature, {
      solid,
      actions: [...actions],
      attributes: Object.fromEntries([...attributes.values()].map(({ name, value }) => [name, value])),
      services: Object.fromEntries([...services.values()].map(({ name, spec }) => [name, writtenService(spec)])),
    });
  }
  return written.get(nature)!;
}

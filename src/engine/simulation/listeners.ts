import { HAPPENINGS } from '../agents/happenings.ts';
import { unknownName } from '../core/input/names.ts';
import { sentence } from '../core/input/causes.ts';
import type { SimulationEvent } from './api.ts';

export type Listener = (event: SimulationEvent) => void;

type Type = SimulationEvent['type'] | '*';

export class Listeners {
  private readonly byType: Record<string, Listener[]> = Object.fromEntries(
    ['*', ...HAPPENINGS].map((type) => [type, []]),
  );

  /** The lists are replaced and never changed, so a listener may add or remove listeners while it is being told. */
  add(type: Type, listener: Listener): () => void {
    const { byType } = this;
    if (!Object.hasOwn(byType, type))
      throw new RangeError(sentence(unknownName('event', String(type), Object.keys(byType))));
    byType[type] = [...byType[type], listener];
    return () => void (byType[type] = byType[type].filter((other) => other !== listener));
  }

  tell(event: SimulationEvent): void {
    for (const listener of this.byType[event.type]) listener(event);
    for (const listener of this.byType['*']) listener(event);
  }
}

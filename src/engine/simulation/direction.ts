// `simulation.direction`, and the check of a scenario's rules.
import type { Crowd } from '../agents/crowd.ts';
import type { Answer, Direction, LogEntry, Receipt, Speaker } from '../direction/api.ts';
import { isDirected } from '../direction/director.ts';
import type { Language } from '../direction/language.ts';
import { refuse, type Problem } from '../core/input/input-error.ts';
import { LIMITS } from '../core/input/limits.ts';
import { nameKey, unknownName } from '../core/input/names.ts';
import type { Resources } from './resources.ts';
import { BUILT_IN_CONTROLS, wire } from './wiring.ts';
import type { Setting } from './setting.ts';

interface Heard {
  answer: Answer;
  said: LogEntry;
}

export class DirectionApi implements Direction {
  readonly #crowds: readonly Crowd[];
  readonly #direction: Resources['direction'];
  readonly #listeners: { [Type in keyof Heard]: ((news: Heard[Type]) => void)[] } = { answer: [], said: [] };

  constructor(crowds: readonly Crowd[], direction: Resources['direction']) {
    this.#crowds = crowds;
    this.#direction = direction;
  }

  get rules(): Direction['rules'] {
    const statements = [...(this.#direction.director?.rulebook.rules.values() ?? [])].map(({ statement }) => statement);
    return statements.flatMap(({ id, kind, name, text, by }) => (kind === 'order' ? [] : { id, name, text, by }));
  }

  get crowds(): Direction['crowds'] {
    return this.#crowds.map(({ spec: { name, control, socket }, present, index }) => {
      return {
        name,
        control,
        present,
        spawns: socket.spawn.length,
        controller: this.#direction.director?.controllers.ofCrowd(index),
      };
    });
  }

  controllerOf(agent: number): string | undefined {
    return this.#direction.director?.controllers.ofPerson(agent);
  }

  say(text: string, speaker: Speaker = {}): Receipt {
    if (typeof text !== 'string' || text.length > LIMITS.fileBytes)
      refuse([], `expected text of at most ${LIMITS.fileBytes} characters`);
    const receipt = this.#direction.open().say(text, speaker);
    this.#tell('said');
    return receipt;
  }

  complete(text: string): { from: number; options: string[] } {
    return this.#direction.open().complete(text);
  }

  on<Type extends keyof Heard>(type: Type, listener: (news: Heard[Type]) => void): () => void {
    const listeners: Record<Type, (typeof listener)[]> = this.#listeners;
    if (!Object.hasOwn(listeners, type)) refuse([], unknownName('event', String(type), Object.keys(listeners)));
    listeners[type] = [...listeners[type], listener];
    return () => void (listeners[type] = listeners[type].filter((other) => other !== listener));
  }

  /** @internal */
  tell(): void {
    this.#tell('said');
    this.#tell('answer');
  }

  #tell<Type extends keyof Heard>(type: Type): void {
    const untold: { [Each in keyof Heard]: Heard[Each][] } | undefined = this.#direction.director?.untold;
    for (const news of untold?.[type].splice(0) ?? []) for (const listener of this.#listeners[type]) listener(news);
  }
}

/** Refuses rules and paths that cannot be read, and returns what is doubtful in them. */
export function directionWarnings(setting: Setting, language: Language): Problem[] {
  if (!isDirected(setting.spec, setting.crowds)) return [];
  // Nothing is stepped, so any engine will do for those that a program has yet to supply.
  const foreign = setting.crowds
    .map(({ spec }) => spec.control)
    .filter((name) => !BUILT_IN_CONTROLS.includes(nameKey(name)));
  const engines = Object.fromEntries(foreign.map((name) => [name, { think() {} }]));
  return wire(setting, language, { step() {} }, engines)
    .direction.open()
    .open(true);
}

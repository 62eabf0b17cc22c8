// How far each spawn has got.
import type { Crowd } from '../../agents/crowd.ts';
import type { Intake } from '../../agents/intake.ts';
import type { SpawnSpec } from '../../agents/schema.ts';
import { STEP } from '../../avoidance/motion-engine.ts';
import { nameKey } from '../../core/input/names.ts';
import { NEVER } from '../../core/numeric/portable-math.ts';
import { checksumOf } from '../checksum.ts';
import { asWritten } from './as-written.ts';
import type { Save, SavedSpawn } from './schema.ts';

export const scheduleOf = ({ from, until, count, rate, every, arrivals, at }: SpawnSpec): object =>
  asWritten({ from, until, count, rate, every, arrivals, points: at?.length });

export const saveSpawns = (crowds: readonly Crowd[]): Save['crowds'] =>
  crowds.map(({ spec: { name }, intakes }) => ({
    name,
    spawns: intakes.map(({ spec, admitted, waiting, timetable }) => ({
      schedule: scheduleOf(spec),
      admitted,
      waiting,
      ...timetable.state,
    })),
  }));

/** A single burst makes up its number. Any other spawn goes on from now, and nobody comes who was due before. */
function catchUp(intake: Intake, time: number, earlier?: SavedSpawn): void {
  const { spec, timetable } = intake;
  intake.admitted = earlier?.admitted ?? 0;
  if ((spec.rate ?? spec.every) !== undefined) timetable.takeDue(time - STEP);
  else if ((timetable.state.left -= intake.admitted) <= 0) timetable.state.next = NEVER;
}

/** A spawn goes on as it was if its crowd had one with the same schedule. The others are new, or have been edited. */
export function openSpawns(save: Save, crowds: readonly Crowd[]): void {
  for (const { spec, intakes } of crowds) {
    const saved = [...(save.crowds.find(({ name }) => nameKey(name) === nameKey(spec.name))?.spawns ?? [])];
    const edited = intakes.filter((intake) => {
      const schedule = checksumOf(scheduleOf(intake.spec));
      const index = saved.findIndex((spawn) => checksumOf(spawn.schedule) === schedule);
      if (index < 0) return true;
      const [{ admitted, waiting, round, next, left }] = saved.splice(index, 1);
      Object.assign(intake, { admitted, waiting });
      intake.timetable.state = { round, next, left };
      return false;
    });
    edited.forEach((intake, i) => catchUp(intake, save.clock.time, saved[i]));
  }
}

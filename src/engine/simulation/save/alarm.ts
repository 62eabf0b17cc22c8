// The alarms that sound, and who has been alerted.
import { parse } from '../../core/input/parse.ts';
import { alarm as alarmSchema } from '../../temperament/schema.ts';
import type { Alarms, SavedAlarms } from '../../temperament/alarms.ts';
import type { Emergency } from '../../temperament/emergency.ts';
import { asWritten, tidied } from './as-written.ts';
import { attempt, type Returned } from './reopening.ts';
import type { SavedAlarm, SavedAlert, SavedPerson } from './schema.ts';

/** `people` are by row, and get their alerts. */
export function saveAlarm(
  { sounding, news }: SavedAlarms,
  { alerts, evacuation }: { alerts?: (SavedAlert | null)[]; evacuation?: SavedAlarm['evacuation'] },
  people: SavedPerson[],
): SavedAlarm | undefined {
  alerts?.forEach((alert, row) => {
    if (alert)
      people[row].alert = tidied({ cue: alert.cue, left: alert.left, hasDelay: alert.hasDelay, flees: alert.flees });
  });
  if (sounding.length === 0 && !evacuation) return undefined;
  return {
    sounding: asWritten(sounding),
    ...tidied({ isAllClearDue: news.allClear, evacuation: evacuation && { ...evacuation } }),
  };
}

/** An alarm for a floor that is gone sounds no more. */
export function openAlarm(saved: SavedAlarm, alarms: Alarms, emergency: Emergency, returned: Returned): void {
  if (saved.isAllClearDue) alarms.set(false, []);
  for (const sounding of saved.sounding) attempt(() => alarms.set(parse(alarmSchema, sounding), []));
  if (!saved.evacuation) return;
  const alerted = returned.flatMap(([agent, { alert }]) =>
    alert ? [{ agent, hasDelay: false, flees: false, ...alert }] : [],
  );
  emergency.resume({ ...saved.evacuation }, alerted);
}

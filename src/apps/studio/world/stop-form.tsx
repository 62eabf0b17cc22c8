// A stop: its timetable, its vehicles and its passengers.
import type { ReactNode } from 'react';
import { counted } from '../../../report.ts';
import { CountField, Field, Select } from '../controls/fields.tsx';
import { edit, type Part } from '../text/part.ts';
import { useErrorAt } from '../text/problems.ts';
import { passengersOf, setPassengers, type Journey } from './passengers.ts';
import { isScenario } from './place-tools.ts';

const MOST_PASSENGERS = 5000;

/** Each form of timetable by the key that tells it, with its wording and what it starts as. */
const FORMS: Record<string, [wording: string, start: Record<string, unknown>]> = {
  every: ['at a headway', { from: '1 min', every: '5 min' }],
  times: ['at set times', { times: ['1 min', '6 min'] }],
  gtfs: ['as a GTFS feed says', { gtfs: 'gtfs.zip' }],
};

function Timetable({ written }: { written: Part }): ReactNode {
  const timetable = Array.isArray(written.value) ? written.assuming({ times: written.value }) : written;
  const form = [...Object.keys(FORMS), 'calls'].find((key) => timetable.at(key).exists) ?? 'every';
  const setForm = (next: string): void =>
    edit(() => {
      for (const entry of timetable.entries) if (entry.key !== timetable.at('dwell').key) entry.set(undefined);
      for (const [key, value] of Object.entries(FORMS[next][1])) timetable.at(key).set(structuredClone(value));
    });
  return (
    <div className="fields">
      <Select
        label="Vehicles come"
        value={form}
        options={Object.entries(FORMS).map(([key, [wording]]) => [key, wording])}
        onChange={setForm}
      />
      <Field label="Each stays for" unit="seconds" part={timetable.at('dwell')} placeholder="30 s" />
      {form === 'every' && (
        <div className="fields three wide">
          <Field label="Every" unit="minutes" part={timetable.at('every')} placeholder="such as 5 min" />
          <Field label="First at" unit="minutes" part={timetable.at('from')} placeholder="start" />
          <Field label="Last by" unit="minutes" part={timetable.at('until')} placeholder="end" />
        </div>
      )}
      {form === 'times' && (
        <Field
          label="Arrivals"
          unit="minutes"
          part={timetable.at('times')}
          placeholder="such as 2 min, 9 min or 08:05, 08:20"
          isList
        />
      )}
      {form === 'gtfs' && (
        <>
          <Field label="Feed, as a file in the folder" part={timetable.at('gtfs')} isWide />
          <Field label="Its stop’s name or id" part={timetable.at('stop')} isList />
          <Field label="Date" part={timetable.at('date')} placeholder="such as 2026-03-02" />
          <Field label="Routes" part={timetable.at('routes')} placeholder="all" isList isWide={false} />
        </>
      )}
      {form === 'calls' && (
        <p className="note wide">The text lists {counted(timetable.at('calls').rows.length, 'call')}.</p>
      )}
    </div>
  );
}

export function StopForm({ stop }: { stop: Part }): ReactNode {
  const fault = useErrorAt(stop);
  const passengers = (journey: Journey, label: string): ReactNode => (
    <CountField
      label={label}
      placeholder="nobody"
      value={Number(passengersOf(stop, journey)?.at('count').text ?? 0)}
      most={MOST_PASSENGERS}
      onSet={(count) => isScenario('passengers') && setPassengers(stop, journey, count)}
    />
  );
  return (
    <>
      <h3>Timetable</h3>
      <Timetable written={stop.at('timetable')} />
      {fault && <p className="fault">{fault}</p>}
      <h3>People for each vehicle</h3>
      <div className="fields">
        {passengers('stop', 'Get off')}
        {passengers('catches', 'Come to get on')}
        <Field label="Room on board for" part={stop.at('capacity')} placeholder="everyone" />
        <Field label="Flow through a door" unit="rate" part={stop.at('flow')} placeholder="60/min" />
      </div>
    </>
  );
}

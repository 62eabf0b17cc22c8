// Says whom a place was given, and why.
import type { Person } from './homes.ts';

interface Choice {
  /** How many offer something. */
  things: number;
  households?: readonly Person[][];
  vacancies?: readonly Person[];
  /** The vacancies that no resident has filled. */
  commuters?: readonly Person[];
  /** At the busiest hour. */
  customers?: number;
  stops?: number;
}

const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;

function placesOf(people: readonly Person[], thing: string, room: string): string {
  const places = [...new Set(people.map(({ place }) => place))];
  const rooms = places.filter(({ spec }) => spec.type === 'area').length;
  const parts = [rooms < places.length && counted(places.length - rooms, thing), rooms > 0 && counted(rooms, room)];
  return parts.filter(Boolean).join(' and ');
}

const JOBS = [
  ['counter', 'member of staff', 'members of staff', 'counter', 'shop'],
  ['desk', 'worker', 'workers', 'desk', 'office'],
  ['teacher', 'teacher', 'teachers', 'board', 'classroom'],
  ['pupil', 'pupil', 'pupils', 'seat', 'classroom'],
];

export function reasonsFor({
  things,
  households = [],
  vacancies = [],
  commuters = [],
  customers,
  stops = 0,
}: Choice): string[] {
  const residents = households.flat();
  if (residents.length + vacancies.length + stops === 0)
    return [
      things > 0
        ? 'Visitors come and go, since no bed, desk, counter or classroom calls for anyone else.'
        : 'There is nothing to do here, so visitors only walk through. Name some rooms or things to change that.',
    ];
  const away = residents.filter(({ attributes }) => attributes.job === 'away').length;
  const homes = `${counted(residents.length, 'resident')} in ${counted(households.length, 'household')}, for ${placesOf(residents, 'bed', 'bedroom')}`;
  const jobs = JOBS.flatMap(([job, one, many, thing, room]) => {
    const [all, outsiders] = [vacancies, commuters].map((some) =>
      some.filter(({ attributes }) => attributes.job === job),
    );
    const local = all.length - outsiders.length;
    const who =
      local === 0 ? '' : outsiders.length === 0 ? ', from among the residents' : `, ${local} from among the residents`;
    return all.length > 0 ? `${counted(all.length, one, many)}, for ${placesOf(all, thing, room)}${who}.` : [];
  });
  return [
    ...(residents.length > 0 ? [`${homes}; ${away} of them ${away === 1 ? 'goes' : 'go'} out by day.`] : []),
    ...jobs,
    ...(stops > 0 ? [`Passengers who leave and arrive by the vehicles of ${counted(stops, 'stop')}.`] : []),
    ...(customers ? [`Customers during opening hours, about ${customers} at a time when it is busiest.`] : []),
  ];
}

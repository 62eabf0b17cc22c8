// The staff of a counter: people of one crowd, who serve the thing whose `post` they share.
import { boundsOf, centreOf, distance, type Region } from '../../../geometry.ts';
import { edit, type Part } from '../text/part.ts';
import { crowdParts, currentDraft, scenarioPart, type Item } from './items.ts';
import { millimetres, writtenPoint } from './shapes.ts';

const CROWD = 'counter staff';
/** The people who belong to a place have the posts below this. */
const FIRST_POST = 1001;
/** Metres round a counter within which its staff start. */
const AROUND = 0.8;

const staffCrowd = (): Part | undefined => crowdParts().find((crowd) => crowd.at('name').text === CROWD);

/** The spawn of its staff. */
export function staffOf({ home, part }: Item): Part | undefined {
  const post = home === 'objects' ? part.at('attributes', 'post') : undefined;
  if (!post?.exists) return undefined;
  return staffCrowd()
    ?.at('socket', 'spawn')
    .rows.find((spawn) => spawn.at('attributes', 'post').value === post.value);
}

function freePost(): number {
  const holders = [
    ...currentDraft().things.map(({ part }) => part),
    ...crowdParts().flatMap((crowd) => crowd.at('socket', 'spawn').rows),
  ];
  return (
    1 + holders.reduce((most, part) => Math.max(most, Number(part.at('attributes', 'post').text) || 0), FIRST_POST - 1)
  );
}

/** Its services then need one of them, and serve as many at once as there are. */
export function hire(counter: Part, region: Region, services: string[], count: number): void {
  const [post, box] = [freePost(), boundsOf(region)];
  const radius = millimetres(distance(centreOf(box), { x: box.minX, y: box.minY }) + AROUND);
  const spawn = {
    area: { circle: [...writtenPoint(centreOf(box)), radius] },
    floor: counter.at('floor').value,
    elevation: counter.at('elevation').value,
    count,
    attributes: { post },
  };
  edit(() => {
    counter.at('attributes', 'post').set(post);
    for (const name of services) {
      counter.at('services', name, 'provider').set('post == self.post');
      counter.at('services', name, 'slots').set(count);
    }
    const crowd = staffCrowd();
    if (crowd) crowd.at('socket', 'spawn').append(spawn);
    else
      scenarioPart()
        .at('crowds')
        .append({ name: CROWD, profile: 'occupants', socket: { spawn: [spawn] } });
  });
}

/** With none, people serve themselves. */
export function setStaff(item: Item, count: number): void {
  const { part, meaning, region, points } = item;
  const spawn = staffOf(item);
  edit(() => {
    if (!spawn) {
      if (count === 0) return;
      // Anything of its own would stop its name from being read.
      if (meaning?.kind !== undefined && !part.at('kind').exists) part.at('kind').set('auto');
      return hire(part, [...region, points], Object.keys(meaning?.services ?? {}), count);
    }
    for (const service of part.at('services').entries.filter((one) => one.at('provider').exists)) {
      if (count > 0) service.at('slots').set(count);
      else service.at('provider').set(undefined);
    }
    if (count > 0) return spawn.at('count').set(count);
    part.at('attributes', 'post').set(undefined);
    spawn.remove();
  });
}

// The rules of play: a player who walks, buys, sits and talks, and a companion who follows.
import { Throng, ThrongHelper } from 'throngway/three';

/** Metres a second, and metres within which something can be used. */
const [SPEED, REACH] = [2.2, 2.5];
const START = [14, 8];
const LOOKS = {
  player: { color: 'white', height: 1.85 },
  Mira: { color: '#ffd21f', height: 1.5 },
  shopkeeper: { color: '#c8452f' },
};

/** Plays a simulation that is new, or one that has been loaded. `tell` shows the player a sentence. */
export function play(simulation, tell) {
  const firstOf = (crowd) => [...simulation.view.ids].find((id) => simulation.describe(id).crowd === crowd);
  const player =
    firstOf('player') ?? simulation.placeBody('player', { at: simulation.surface.nearest(START), crowd: 'player' });
  const mira = firstOf('Mira') ?? simulation.addAgent({ crowd: 'Mira', at: [START[0] - 2, START[1] - 1] });
  const follow = () => simulation.command(mira, { follow: 'player', within: 2 });
  if (!simulation.restored) follow();
  let { position } = simulation.describe(player);

  simulation.on('failed', ({ agent, reason }) => agent === player && tell(`That has ended: ${reason}.`));
  simulation.on('finish', ({ agent, with: other }) => [agent, other].includes(player) && tell(''));
  simulation.on('queue', ({ agent }) => agent === player && tell('You are in the queue.'));
  simulation.on('start', ({ agent, service, with: other }) => {
    if (service === 'chat' && [agent, other].includes(player)) tell('You chat about the weather.');
    else if (agent === player) tell(service === 'buy' ? 'The shopkeeper serves you.' : `You ${service}.`);
  });

  /** Along a wall, if the way straight on is shut. */
  function walk(east, north, seconds) {
    const metres = (SPEED * seconds) / Math.hypot(east, north);
    for (const [x, y] of [
      [east, 0],
      [0, north],
    ].filter(([x, y]) => x || y))
      position = simulation.surface.ray(position, [position[0] + metres * x, position[1] + metres * y]).at;
    if (east || north) simulation.placeBody('player', { at: position });
  }

  function interact() {
    const [x, y, elevation] = position;
    const near = simulation.find({ at: [x, y], elevation, within: REACH });
    const thing = near.find(({ services, exit }) => services.length > 0 && !exit);
    if (thing) return simulation.command(player, { use: thing.handle });
    const away = (other) => Math.hypot(other.position[0] - x, other.position[1] - y);
    const [villager] = Array.from(simulation.view.ids, (id) => simulation.describe(id))
      .filter((other) => other.crowd === 'villagers' && away(other) < REACH)
      .sort((a, b) => away(a) - away(b));
    if (villager) simulation.command(player, { talkTo: villager.id });
    else tell('There is nothing and nobody here.');
  }

  function callMira() {
    const isFollowing = simulation.explain(mira).order === 'follow player';
    if (isFollowing) simulation.command(mira, { face: 'player' });
    else follow();
    tell(isFollowing ? 'Mira waits here.' : 'Mira comes with you.');
  }

  const throng = new Throng({ simulation, appearance: ({ id }) => LOOKS[simulation.describe(id).crowd] ?? {} });
  const overlay = Object.assign(new ThrongHelper(simulation), { visible: false });
  return { simulation, throng, overlay, player, mira, walk, interact, callMira };
}

// Picking a person or a thing in the run.
import type { Point } from '../../../geometry.ts';
import { personAt, thingAt, type Thing } from '../../../render.ts';
import { useCamera } from '../plan/camera.ts';
import { REACH, type Hand } from '../plan/hand.ts';
import { useRun } from '../run/state.ts';
import { setView, useView } from '../shell/view.ts';
import { highlight } from '../world/selecting-hand.ts';

export function watchingHand(things: () => Thing[]): Hand {
  function pick(at: Point): { person?: number; thing?: number } {
    const { frame } = useRun.getState();
    const reach = REACH / useCamera.getState().scale;
    const person = frame && personAt(frame, useView.getState().floor, at, 2 * reach);
    const entities = things().filter(({ handle }) => handle !== undefined);
    return { person, thing: person ? undefined : thingAt(entities, at, reach)?.handle };
  }
  return {
    drag: () => undefined,
    press: () => false,
    click: (at) => setView(pick(at)),
    hover: (at) => (Object.values(pick(at)).some(Boolean) ? 'pointer' : 'grab'),
    paint(pen) {
      const { thing } = useView.getState();
      const chosen = thing === undefined ? undefined : things().find(({ handle }) => handle === thing);
      if (chosen) highlight(pen, chosen, '18', 2);
    },
  };
}

/** The next person to have entered, or the one before, on whatever floor. */
export function chooseNextPerson(step: 1 | -1): void {
  const { frame } = useRun.getState();
  if (!frame?.count) return;
  const ids = frame.ids.slice(0, frame.count).sort();
  const person = ids.at((ids.indexOf(useView.getState().person ?? 0) + step) % ids.length)!;
  setView({ person, thing: undefined, floor: frame.floors[frame.ids.indexOf(person)] });
}

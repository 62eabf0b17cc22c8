// The tools for places that do something: counters, stops, refuges and smoke.
import { Accessibility, Cloudy, Store, TramFront } from 'lucide-react';
import type { Region } from '../../../geometry.ts';
import { kindOf } from '../files/catalogue.ts';
import { ask } from '../run/session.ts';
import { notify, select } from '../shell/view.ts';
import { edit, freeName } from '../text/part.ts';
import { addItem, takenNames } from './arranging.ts';
import { scenarioPart, type Draft } from './items.ts';
import { writtenShape } from './shapes.ts';
import { hire } from './staffing.ts';
import { askName, boxRound, outline, OUTLINE_HINT, type Tool } from './tool.ts';

const COUNTERS = ['cafe counter', 'ticket counter', 'information desk', 'snack bar', 'till'];

/** Says so if the open file is a world by itself. */
export function isScenario(what: string): boolean {
  const isOne = kindOf(scenarioPart().file) === 'scenario';
  if (!isOne) notify(`A scenario is needed for ${what}, and this file is only a world. Pick a crowd first.`);
  return isOne;
}

/** `services` are those that its name gives. With none, it is a desk at which to ask. */
export function addCounter(draft: Draft, name: string, region: Region, services: string[]): void {
  const nature = services.length > 0 ? { kind: 'auto' } : { modules: ['asking at a desk'] };
  edit(() => {
    const counter = addItem(draft, 'objects', {
      name: freeName(name, takenNames(draft)),
      ...nature,
      shape: writtenShape([region]),
    });
    hire(counter, region, services.length > 0 ? services : ['ask for help'], 1);
    select(counter);
  });
}

export const PLACE_TOOLS: Tool[] = [
  {
    name: 'Counter',
    key: 'c',
    icon: Store,
    modes: ['world'],
    hint: 'Click or drag where it stands, and type what it is. It comes with one member of staff.',
    clicks: 'one',
    region: (points) => (points.length > 1 ? outline(points) : boxRound(points[0], 2, 0.7)),
    async finish(region, _, draft) {
      const name = isScenario('staff') && (await askName(region, 'Name of the counter', COUNTERS));
      if (name) addCounter(draft, name, region, await ask((engine) => engine.servicesOf(name)));
    },
  },
  {
    name: 'Stop',
    key: 'h',
    icon: TramFront,
    modes: ['world'],
    hint: 'Drag the platform along an edge of the floor. Trains or buses call beyond that edge.',
    clicks: 'outline',
    region: outline,
    finish(region, _, draft) {
      const taken = [...takenNames(draft), ...draft.world.at('stops').rows.map((stop) => stop.at('name').text)];
      const name = freeName('platform 1', taken);
      edit(() => {
        select(addItem(draft, 'areas', writtenShape([region]), name));
        draft.world.at('stops').append({ name, timetable: { from: '1 min', every: '5 min', dwell: '30 s' } });
      });
    },
  },
  {
    name: 'Refuge',
    key: 'g',
    icon: Accessibility,
    modes: ['world'],
    hint: `${OUTLINE_HINT} Those who flee and have no way out wait there.`,
    clicks: 'outline',
    region: outline,
    finish: (region, _, draft) =>
      select(
        addItem(
          draft,
          'areas',
          { kind: 'refuge', shape: writtenShape([region]) },
          freeName('refuge 1', takenNames(draft)),
        ),
      ),
  },
  {
    name: 'Smoke',
    key: 'k',
    icon: Cloudy,
    modes: ['world'],
    hint: `${OUTLINE_HINT} Smoke fills it.`,
    clicks: 'outline',
    region: outline,
    finish(region, _, draft) {
      const smoke = {
        name: freeName('smoke 1', takenNames(draft)),
        area: writtenShape([region]),
        extinction: 0.5,
        co: 200,
      };
      if (isScenario('smoke')) select(addItem(draft, 'smoke', smoke));
    },
  },
];

// What the plan shows of a run, and the key to its colours.
import { Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { Activity } from '../../../index.ts';
import { ACTIVITIES, AGES } from '../../../render.ts';
import { Choice, Menu } from '../controls/buttons.tsx';
import { Check } from '../controls/fields.tsx';
import { colouringOf } from '../plan/colouring.ts';
import { DENSEST } from '../plan/density.ts';
import { isAttached, useRun } from '../run/state.ts';
import { coloursOf } from '../shell/look.ts';
import { setView, useView, type Layer } from '../shell/view.ts';

const LAYERS: [Layer, string][] = [
  ['names', 'Names'],
  ['traces', 'Traces by age'],
  ['density', 'Density'],
  ['routes', 'Routes'],
  ['queues', 'Queues'],
  ['cones', 'Vision cones'],
];

export function LayerMenu(): ReactNode {
  const { layers, colouring, is3d } = useView();
  const content = (): ReactNode => (
    <>
      {LAYERS.slice(0, is3d ? 1 : isAttached() ? 3 : undefined).map(([layer, label]) => (
        <Check
          key={layer}
          label={label}
          isOn={layers[layer] ?? false}
          onChange={(isOn) => setView({ layers: { ...layers, [layer]: isOn } })}
        />
      ))}
      <h4>Colour people by</h4>
      <Choice
        label="Colour people by"
        value={colouring}
        options={[
          ['activity', 'Activity'],
          ['age', 'Age'],
          ['crowd', 'Crowd'],
        ]}
        onChange={(by) => setView({ colouring: by })}
      />
    </>
  );
  return (
    <Menu icon={Layers} title="Layers">
      {content}
    </Menu>
  );
}

function useColouring(list: 'labels' | 'colours'): string[] {
  const view = useView();
  return useRun(useShallow(({ frame }) => (frame ? colouringOf(frame, view.colouring, coloursOf(view))[list] : [])));
}

export function Legend(): ReactNode {
  const view = useView();
  const colours = coloursOf(view);
  const hasRides = useRun(({ layout }) => Boolean(layout?.connections.length));
  const [labels, shades] = [useColouring('labels'), useColouring('colours')];
  return (
    <ul className="legend" aria-label="Key">
      {labels.map(
        (label, i) =>
          (label !== ACTIVITIES[Activity.riding] || hasRides) && (
            <li key={i}>
              <i className="swatch round" style={{ background: shades[i] }} /> {label}
            </li>
          ),
      )}
      {view.layers.traces &&
        !view.is3d &&
        view.colouring !== 'age' &&
        AGES.map((age, i) => (
          <li key={age}>
            <i className="swatch stroke" style={{ background: colours.ages[i] }} /> {age}
          </li>
        ))}
      {view.layers.density && !view.is3d && (
        <li>
          0 <i className="swatch ramp" style={{ background: `linear-gradient(90deg, ${colours.heat.join()})` }} />{' '}
          {DENSEST} per m²
        </li>
      )}
    </ul>
  );
}

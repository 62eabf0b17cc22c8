// What the plan shows of a run, and the key to its colours.
import { Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { Activity } from '../../../index.ts';
import { ACTIVITIES, AGES } from '../../../render.ts';
import { LEVEL_COLOURS } from '../../../report.ts';
import { Choice, Menu } from '../controls/buttons.tsx';
import { Check } from '../controls/fields.tsx';
import { THICKEST } from '../engine/air.ts';
import { colouringOf } from '../plan/colouring.ts';
import { DENSEST } from '../plan/density.ts';
import { isAttached, useRun } from '../run/state.ts';
import { coloursOf } from '../shell/look.ts';
import { setView, useView, type Layer, type ViewState } from '../shell/view.ts';

/** Some show only on the plan, and some only in the studio's own run. */
const LAYERS: { layer: Layer; label: string; in3d?: true; isServed?: true }[] = [
  { layer: 'names', label: 'Names', in3d: true, isServed: true },
  { layer: 'traces', label: 'Traces by age', isServed: true },
  { layer: 'density', label: 'Density', isServed: true },
  { layer: 'service', label: 'Level of service', isServed: true },
  { layer: 'smoke', label: 'Smoke', in3d: true },
  { layer: 'rooms', label: 'People in each room', isServed: true },
  { layer: 'routes', label: 'Routes' },
  { layer: 'queues', label: 'Queues' },
  { layer: 'cones', label: 'Vision cones' },
];

const COLOURINGS: [ViewState['colouring'], string][] = [
  ['activity', 'Activity'],
  ['age', 'Age'],
  ['crowd', 'Crowd'],
  ['dose', 'Dose'],
];

export function LayerMenu(): ReactNode {
  const { layers, colouring, is3d } = useView();
  const content = (): ReactNode => (
    <>
      {LAYERS.filter(({ in3d, isServed }) => (in3d || !is3d) && (isServed || !isAttached())).map(({ layer, label }) => (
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
        options={COLOURINGS.filter(([by]) => by !== 'dose' || !isAttached())}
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
  const hasSmoke = useRun(({ frame }) => frame?.smoke !== undefined);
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
      {view.layers.service && !view.is3d && (
        <li>
          Level of service
          {LEVEL_COLOURS.map((background, i) => (
            <b key={i} className="level" style={{ background }}>
              {'ABCDEF'[i]}
            </b>
          ))}
        </li>
      )}
      {hasSmoke && (
        <li>
          Smoke 0{' '}
          <i
            className="swatch ramp"
            style={{ background: `linear-gradient(90deg, transparent, ${colours.smoke.join()})` }}
          />{' '}
          {THICKEST} per m, with {3 / THICKEST} m of sight
        </li>
      )}
      {view.layers.density && !view.is3d && (
        <li>
          0 <i className="swatch ramp" style={{ background: `linear-gradient(90deg, ${colours.heat.join()})` }} />{' '}
          {DENSEST} per m²
        </li>
      )}
    </ul>
  );
}

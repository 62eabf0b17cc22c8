// The zoom buttons and keys, for whichever view is up.
import { boundsOfThings, placed, regionOfRings } from '../../../render.ts';
import { fit, zoomBy } from '../plan/camera.ts';
import { useRun } from '../run/state.ts';
import { shownPlan } from './shown-plan.ts';

/** The 3D view answers here while it is up. */
export const zooming: { space?: (factor?: number) => void } = {};

export const zoom = (factor: number): void => (zooming.space ?? zoomBy)(factor);

export function zoomToFit(): void {
  if (zooming.space) return zooming.space();
  const { layout, resolution } = useRun.getState();
  const stops = (layout ?? resolution?.world?.layout)?.stops ?? [];
  const berths = stops.filter(({ shape }) => shape.length > 0).map(({ shape }) => placed(regionOfRings(shape)));
  fit(boundsOfThings([...shownPlan().things, ...berths]));
}

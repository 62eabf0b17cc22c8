// The zoom buttons and keys, for whichever view is up.
import { boundsOfThings } from '../../../render.ts';
import { fit, zoomBy } from '../plan/camera.ts';
import { shownPlan } from './shown-plan.ts';

/** The 3D view answers here while it is up. */
export const zooming: { space?: (factor?: number) => void } = {};

export const zoom = (factor: number): void => (zooming.space ?? zoomBy)(factor);

export const zoomToFit = (): void => (zooming.space ? zooming.space() : fit(boundsOfThings(shownPlan().things)));

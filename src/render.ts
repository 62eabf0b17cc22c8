// `throngway/render`: a plan and its people from above, on a 2D canvas.
export { overlap, roundLength, toScreen, toWorld, viewBox, type Camera } from './render/camera.ts';
export { dotRadius, paintFloor, paintFront, paintThings } from './render/ground.ts';
export { paintHeat, type HeatMap } from './render/heat.ts';
export { paintLabels, paintScale } from './render/labels.ts';
export { ACTIVITIES, ageClass, AGES, DARK, FONT, LIGHT, type Palette } from './render/palette.ts';
export { Pen } from './render/pen.ts';
export { PeoplePainter, personAt, type Colouring, type Moment, type People } from './render/people.ts';
export {
  boundsOfThings,
  covers,
  middleOf,
  placed,
  planOfLayout,
  regionOfRings,
  roleOf,
  thingAt,
  thingsOn,
} from './render/plan.ts';
export type { Plan, Role, Thing } from './render/plan.ts';
export { facesByFloor, floorNearest } from './render/plan.ts';
export { facesOf, heightsOf, type Face } from './render/relief.ts';
export { paintTraces, type Trace } from './render/traces.ts';
export { paintVehicle } from './render/vehicles.ts';

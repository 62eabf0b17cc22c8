// `throngway/plans`: from a floor plan's bytes to a world. It runs in browsers and in Node.
export {
  importPlan,
  isPlanFile,
  reviewPlan,
  type ImportedPlan,
  type ImportOptions,
  type Workings,
} from './import/plans/import-plan.ts';
export { ROOM_USES } from './import/plans/uses.ts';
export type { PlanNote } from './import/plans/brief.ts';

// `throngway/plans`: from a floor plan's bytes to a world. It runs in browsers and in Node.
export { importPlan, isPlanFile, type ImportedPlan, type ImportOptions } from './import/plans/import-plan.ts';
export type { PlanNote } from './import/plans/brief.ts';

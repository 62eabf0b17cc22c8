// glTF game levels.
import type { Brief } from '../brief.ts';
import type { Drawing } from '../drawing.ts';
import { drawingOf } from '../levels/level.ts';
import type { PlanFile } from '../plan-file.ts';
import { sceneIn } from './gltf-scene.ts';

export const read = async (file: PlanFile, brief: Brief): Promise<Drawing> =>
  drawingOf(await sceneIn(file), file, brief);

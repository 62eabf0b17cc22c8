// `throngway/scene`: from the triangles that a program holds to a world. It runs in browsers and in Node.
export { importScene, type ImportedScene, type SceneOptions } from './import/plans/scenes/import-scene.ts';
export type { PlainNode } from './import/plans/scenes/nodes.ts';

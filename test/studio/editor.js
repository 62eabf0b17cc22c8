// The studio's editing operations without its page, on a workspace of given texts.
import { vi } from 'vitest';

vi.stubGlobal('localStorage', { getItem: () => null });
vi.stubGlobal('matchMedia', () => ({ matches: false }));
vi.stubGlobal('innerWidth', 1000);
const modules = import.meta.glob([
  '../../src/apps/studio/world/{arranging,climbing-tools,gaps,items,naming,passengers,place-tools,shapes,staffing,tool,tools}.ts',
  '../../src/apps/studio/files/{undoing,workspace}.ts',
  '../../src/apps/studio/{text/part,shell/view,plan/hand,crowd/profile,crowd/adding}.ts',
]);
export const editor = {};
for (const load of Object.values(modules)) Object.assign(editor, await load());
vi.unstubAllGlobals();

/** Opens the first of the files. */
export function open(texts) {
  const files = Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, { text, base: text }]));
  editor.useWorkspace.setState({ files, current: Object.keys(texts)[0], past: [], future: [] });
  editor.setView({ floor: 0, notice: undefined });
}

export const thing = (name) => editor.currentDraft().things.find((item) => item.name === name);

export const settled = () => new Promise(setImmediate);

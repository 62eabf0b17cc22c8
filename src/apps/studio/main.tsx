import { createRoot } from 'react-dom/client';
import { onDrop } from './files/importing.ts';
import { openWorkspace } from './files/keeping.ts';
import { startSession } from './run/session.ts';
import { onKey } from './shell/shortcuts.ts';
import { Studio } from './shell/studio.tsx';
import { unkeptChanges } from './watch/keeping-changes.ts';
import { rememberChanges } from './watch/remembering.ts';
import './styles/controls.css';
import './styles/frame.css';
import './styles/panels.css';
import './styles/narrow.css';

const host = document.getElementById('studio')!;

try {
  await Promise.all([openWorkspace(), document.fonts.load('12px "Inter Variable"')]);
  rememberChanges(unkeptChanges);
  startSession();
  addEventListener('keydown', onKey);
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', onDrop, { capture: true });
  createRoot(host).render(<Studio />);
} catch (error) {
  host.textContent = `The studio could not open its files. ${(error as Error).message}`;
}

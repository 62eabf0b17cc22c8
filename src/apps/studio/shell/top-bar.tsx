import {
  Braces,
  Download,
  Eye,
  FileArchive,
  FileJson,
  FileText,
  Image,
  Keyboard,
  Map,
  Moon,
  Redo2,
  Sun,
  Undo2,
  Users,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { Choice, IconButton, Menu, MenuItem } from '../controls/buttons.tsx';
import { titleOf } from '../files/catalogue.ts';
import { useWorkspace } from '../files/workspace.ts';
import { isAttached, useRun } from '../run/state.ts';
import { redoStep, undoStep } from '../world/commands.ts';
import { exportFiles, exportPicture, exportRun } from './exporting.ts';
import { FileMenu } from './file-menu.tsx';
import { SaveButton } from './save-button.tsx';
import { reporting, setMode, setView, switchTheme, useView } from './view.ts';

const ExportMenu = (): ReactNode => (
  <>
    <MenuItem icon={FileText} note="HTML" disabled={isAttached()} onClick={() => void reporting(exportRun('page'))}>
      Report of the whole run
    </MenuItem>
    <MenuItem icon={FileJson} note="JSON" onClick={() => void reporting(exportRun('summary'))}>
      {isAttached() ? 'Summary of the served run so far' : 'Summary of the whole run'}
    </MenuItem>
    <MenuItem icon={Image} note="PNG" onClick={() => void reporting(exportPicture())}>
      Picture of this view
    </MenuItem>
    <MenuItem icon={FileArchive} note="ZIP" disabled={isAttached()} onClick={() => void reporting(exportFiles())}>
      Files of this scenario
    </MenuItem>
  </>
);

export function TopBar(): ReactNode {
  const { current, past, future } = useWorkspace();
  const { mode, isDark, showsText } = useView();
  const title = useRun(({ attachment }) => attachment?.title) ?? titleOf(current);
  return (
    <header className="top-bar">
      <title>{`${title} · Throngway studio`}</title>
      <div>
        <img src="icon.svg" alt="" />
        <h1>Throngway</h1>
        <Menu label={`Files: ${title}`} title={<b>{title}</b>}>
          {FileMenu}
        </Menu>
      </div>
      <nav>
        <Choice
          label="Mode"
          value={mode}
          options={[
            ['world', 'World', Map],
            ['crowd', 'Crowd', Users],
            ['watch', 'Watch', Eye],
          ]}
          onChange={setMode}
        />
      </nav>
      <div>
        <IconButton icon={Undo2} label="Undo" keys="Ctrl+Z" disabled={past.length === 0} onClick={undoStep} />
        <IconButton icon={Redo2} label="Redo" keys="Ctrl+Shift+Z" disabled={future.length === 0} onClick={redoStep} />
        <IconButton icon={Keyboard} label="Shortcuts" keys="?" onClick={() => setView({ dialog: 'shortcuts' })} />
        <IconButton icon={isDark ? Sun : Moon} label={isDark ? 'Light theme' : 'Dark theme'} onClick={switchTheme} />
        <button
          aria-pressed={showsText}
          title="The files as text (T)"
          onClick={() => setView({ showsText: !showsText })}
        >
          <Braces /> Text
        </button>
        <Menu icon={Download} title="Export">
          {ExportMenu}
        </Menu>
        <SaveButton />
      </div>
    </header>
  );
}

import { Columns2, Copy, FilePlus2, FileText, FileUp, History, Map, Pencil, RadioTower, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { MenuItem } from '../controls/buttons.tsx';
import { filesOfKind, isExample, kindOf, titleOf } from '../files/catalogue.ts';
import { pickFiles } from '../files/importing.ts';
import { discardEdits, readFiles, shelf } from '../files/keeping.ts';
import { fileAt, isEdited, openFile, useWorkspace } from '../files/workspace.ts';
import { isAttached, useRun } from '../run/state.ts';
import { isDocumentFile } from '../text/document.ts';
import { reporting, setView } from './view.ts';

function FileItem({ path }: { path: string }): ReactNode {
  const file = fileAt(path);
  const open = async (): Promise<void> => {
    if (!file) await readFiles([path]);
    openFile(path);
    useRun.getState().attachment?.detach();
  };
  return (
    <MenuItem
      icon={kindOf(path) === 'world' ? Map : FileText}
      aria-current={path === useWorkspace.getState().current && !isAttached()}
      note={isExample(path) ? path.replace(/^examples\/|\/scenario\.yaml$/g, '') : path}
      onClick={() => void reporting(open())}
    >
      {titleOf(path)}
      {file && isEdited(file) && <span className="dot" role="img" aria-label="edited" />}
    </MenuItem>
  );
}

function OpenFileItems(): ReactNode {
  const { files } = useRun.getState();
  const isOwn = !isExample(useWorkspace.getState().current);
  const hasEdits = files.map(fileAt).some((file) => file?.base !== undefined && isEdited(file));
  return (
    <>
      <hr />
      <MenuItem icon={Copy} onClick={() => setView({ dialog: 'copy' })}>
        Make a copy…
      </MenuItem>
      <MenuItem icon={Columns2} onClick={() => setView({ dialog: 'compare' })}>
        Compare with another…
      </MenuItem>
      <MenuItem icon={Pencil} disabled={!isOwn} onClick={() => setView({ dialog: 'rename' })}>
        Rename…
      </MenuItem>
      <MenuItem icon={History} disabled={!hasEdits} onClick={() => discardEdits(files)}>
        Go back to what was saved
      </MenuItem>
      <MenuItem icon={Trash2} disabled={!isOwn} onClick={() => setView({ dialog: 'delete' })}>
        Delete…
      </MenuItem>
    </>
  );
}

export function FileMenu(): ReactNode {
  const stored = useWorkspace.getState().stored.map(({ path }) => path);
  const unread = stored.filter((path) => isDocumentFile(path) && !fileAt(path));
  const own = [...filesOfKind('scenario', 'world').filter((path) => !isExample(path)), ...unread];
  const listed = (paths: string[]): ReactNode => paths.map((path) => <FileItem key={path} path={path} />);
  return (
    <>
      <MenuItem icon={FilePlus2} onClick={() => setView({ dialog: 'new' })}>
        New scenario…
      </MenuItem>
      <MenuItem icon={FileUp} onClick={pickFiles}>
        Import a plan or files…
      </MenuItem>
      <MenuItem icon={RadioTower} onClick={() => setView({ dialog: 'attach' })}>
        Attach to a server…
      </MenuItem>
      {!isAttached() && <OpenFileItems />}
      {own.length > 0 && <h4>{shelf.name}</h4>}
      {listed(own)}
      <h4>Examples</h4>
      {listed(filesOfKind('scenario').filter(isExample))}
    </>
  );
}

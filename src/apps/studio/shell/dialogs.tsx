import { useState, type ReactNode } from 'react';
import { USUAL_PORT } from '../../../client.ts';
import { CompareDialog } from '../comparing/compare-dialog.tsx';
import { Dialog } from '../controls/buttons.tsx';
import { freePath, titleOf } from '../files/catalogue.ts';
import { copyOpen, deleteOpen, filesNaming, renameOpen } from '../files/copying.ts';

import { openFile, useWorkspace } from '../files/workspace.ts';
import { Part } from '../text/part.ts';
import { SHORTCUTS } from './shortcuts.ts';
import { reporting, setView, useView } from './view.ts';

const close = (): void => setView({ dialog: undefined });

function create(name: string): void {
  const path = freePath(name);
  Part.of(path).set({ format: 1, name, duration: '20 min', world: {} });
  openFile(path);
  setView({ mode: 'world', tool: 'Floor' });
}

interface NamingProps {
  title: string;
  action: string;
  name?: string;
  note: string;
  onName(name: string): void;
}

const Naming = ({ title, action, name, note, onName }: NamingProps): ReactNode => (
  <Dialog
    {...{ title, action }}
    onSubmit={(values) => onName(String(values.get('name')).trim() || 'Untitled')}
    onClose={close}
  >
    <label className="field">
      Name{' '}
      <input
        name="name"
        defaultValue={name}
        placeholder="Corner café"
        autoComplete="off"
        onFocus={({ target }) => target.select()}
      />
    </label>
    <p className="note">{note}</p>
  </Dialog>
);

const NewScenario = (): ReactNode => (
  <Naming
    title="New scenario"
    action="Create"
    note="Draw the floor, put named things on it, and pick a crowd."
    onName={create}
  />
);

const openTitle = (): string => titleOf(useWorkspace.getState().current);

const Copy = (): ReactNode => (
  <Naming
    title="Make a copy"
    action="Copy"
    name={`${openTitle()} copy`}
    note="The copy has a world of its own, to try another design in."
    onName={copyOpen}
  />
);

const Rename = (): ReactNode => (
  <Naming
    title="Rename"
    action="Rename"
    name={openTitle()}
    note="Its file takes the new name too, at once."
    onName={(name) => void reporting(renameOpen(name))}
  />
);

function Delete(): ReactNode {
  const { current } = useWorkspace.getState();
  const namers = filesNaming(current);
  return (
    <Dialog
      title={`Delete ${openTitle()}?`}
      action="Delete"
      onSubmit={() => void reporting(deleteOpen())}
      onClose={close}
    >
      <p>
        This deletes <b>{current}</b>, and no other file. Undo brings it back for as long as this page stays open.
      </p>
      {namers.length > 0 && <p role="alert">It is needed by {namers.join(', ')}.</p>}
    </Dialog>
  );
}

let lastAddress = `ws://127.0.0.1:${USUAL_PORT}`;

function Attach(): ReactNode {
  const [address, setAddress] = useState(lastAddress);
  const attach = async (): Promise<void> =>
    (await import('../run/attachment.ts')).attach((lastAddress = address.trim()));
  return (
    <Dialog title="Attach to a server" action="Attach" onSubmit={() => void reporting(attach())} onClose={close}>
      <label className="field">
        Address{' '}
        <input value={address} onChange={({ target }) => setAddress(target.value)} spellCheck={false} required />
      </label>
      <p className="note">
        As <code>throngway serve</code> prints it, with its token if it has one.
      </p>
    </Dialog>
  );
}

const Shortcuts = (): ReactNode => (
  <Dialog title="Shortcuts" onClose={close}>
    <dl className="shortcuts">
      {SHORTCUTS.map(([does, ...bindings]) => (
        <div key={does}>
          <dt>{does}</dt>
          <dd>
            {bindings.map(([keys]) => (
              <kbd key={keys}>{keys}</kbd>
            ))}
          </dd>
        </div>
      ))}
    </dl>
    <p className="note">
      On the plan, the arrow keys move what is chosen, or a tool’s point, which Enter sets. Shift and a drag chooses
      several things, and Alt turns snapping off. Each tool shows its key when pointed at.
    </p>
  </Dialog>
);

const DIALOGS = {
  new: NewScenario,
  copy: Copy,
  rename: Rename,
  delete: Delete,
  attach: Attach,
  compare: CompareDialog,
  shortcuts: Shortcuts,
};

export function Dialogs(): ReactNode {
  const dialog = useView((state) => state.dialog);

  const Shown = dialog && DIALOGS[dialog];
  return Shown && <Shown />;
}

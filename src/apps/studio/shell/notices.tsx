import { TriangleAlert, X } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { IconButton } from '../controls/buttons.tsx';
import { settle } from '../files/keeping.ts';
import { useWorkspace } from '../files/workspace.ts';
import { setView, useView } from './view.ts';

const SHOWN_FOR = 9000;

export function Notice(): ReactNode {
  const notice = useView((state) => state.notice);
  const dismiss = (): void => {
    notice?.stop?.();
    setView({ notice: undefined });
  };
  useEffect(() => {
    const timer = notice && !notice.stop && !notice.stays ? setTimeout(dismiss, SHOWN_FOR) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div role="status">
      {notice && (
        <p className="notice">
          {notice.text}
          <IconButton icon={X} label={notice.stop ? 'Stop' : 'Dismiss'} onClick={dismiss} />
        </p>
      )}
    </div>
  );
}

/** Files that changed on the shelf while they were being edited here. */
export const Conflicts = (): ReactNode =>
  Object.entries(useWorkspace((state) => state.files)).map(
    ([path, { theirs }]) =>
      theirs && (
        <div key={path} className="conflict" role="alert">
          <TriangleAlert />
          <p className="grow">
            <b>{path}</b> was changed elsewhere while you were editing it. Undo brings back whichever you drop.
          </p>
          <button onClick={() => settle(path, 'theirs')}>Use that version</button>
          <button onClick={() => settle(path, 'mine')}>Keep mine</button>
        </div>
      ),
  );

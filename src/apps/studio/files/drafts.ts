// Unsaved edits outlive the page, and every tab of one shelf shows the same ones, so that none overwrites another's.
import { del, entries, set } from 'idb-keyval';
import { reporting } from '../shell/view.ts';
import { DRAFTS, type KeptDraft } from './browser-store.ts';
import { isEdited, relocate, updateFile, useWorkspace, type OpenFile } from './workspace.ts';

const isDraft = (file: OpenFile | undefined): file is OpenFile => file !== undefined && isEdited(file);

/** A file is as given, or has gone. With `movedFrom`, it has a new path. */
type News = [path: string, file?: OpenFile, movedFrom?: string];

let otherTabs: BroadcastChannel | undefined;

export const tellOtherTabs = (...news: News): void => otherTabs?.postMessage(news);

/** Brings back the drafts of a shelf, and keeps those to come. */
export async function keepDrafts(shelfId: string): Promise<void> {
  for (const [[id, path], draft] of await entries<[string, string], KeptDraft>(DRAFTS))
    if (id === shelfId) updateFile(path, draft);

  let isFromOtherTab = false;
  otherTabs = new BroadcastChannel(`throngway drafts ${shelfId}`);
  otherTabs.onmessage = ({ data: [path, file, movedFrom] }: MessageEvent<News>) => {
    if (movedFrom) return relocate(movedFrom, path, file!);
    isFromOtherTab = true;
    updateFile(path, file);
    isFromOtherTab = false;
  };

  /** What the browser has yet to write, or has failed to. */
  const unkept = new Map<string, OpenFile | undefined>();
  async function keep(path: string, file: OpenFile | undefined): Promise<void> {
    unkept.set(path, file);
    tellOtherTabs(path, file);
    if (isDraft(file)) {
      const { text, base, version, hasCrLf } = file;
      await set([shelfId, path], { text, base, version, hasCrLf } satisfies KeptDraft, DRAFTS);
    } else await del([shelfId, path], DRAFTS);
    if (unkept.get(path) === file) unkept.delete(path);
  }

  useWorkspace.subscribe(({ files }, { files: before }) => {
    if (isFromOtherTab) return;
    for (const path of Object.keys({ ...before, ...files }))
      if (files[path] !== before[path] && [files[path], before[path]].some(isDraft))
        void reporting(keep(path, files[path]));
  });
  addEventListener('beforeunload', (event) => {
    countTyping();
    if (unkept.size > 0) event.preventDefault();
  });
}

/** What is being typed in a field counts, as it does on leaving the field. */
export function countTyping(): void {
  const focused = document.activeElement as HTMLElement;
  focused.blur();
  focused.focus();
}

// The files as text, in step with the forms both ways.
import { defaultKeymap, indentWithTab } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { setDiagnostics, type Diagnostic } from '@codemirror/lint';
import { EditorState, Transaction, type Text } from '@codemirror/state';
import { EditorView, highlightActiveLine, keymap, lineNumbers, type ViewUpdate } from '@codemirror/view';
import { basename } from 'pathe';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { isEdited, setTexts, textOf, useWorkspace } from '../files/workspace.ts';
import { useRun } from '../run/state.ts';
import { setView, useView } from '../shell/view.ts';
import { crowdParts, currentDraft, worldPart } from '../world/items.ts';
import { documentOf, isDocumentFile } from './document.ts';
import { EDITOR_LOOK } from './editor-look.ts';
import { isWithin, offsetOf } from './problems.ts';

/** Reading a text of more characters after each key would slow the typing, so that waits for a pause. */
const [LONG_TEXT, TYPING_PAUSE] = [20_000, 300];

let typed: { file: string; text: Text; timer: ReturnType<typeof setTimeout> } | undefined;

function handOver(): void {
  if (!typed) return;
  const { file, text, timer } = typed;
  clearTimeout(timer);
  typed = undefined;
  setTexts({ [file]: text.toString() }, `typing ${file}`);
}

for (const type of ['focusout', 'beforeunload']) addEventListener(type, handOver);
addEventListener('keydown', ({ ctrlKey, metaKey }) => (ctrlKey || metaKey) && handOver());

/** What the cursor is in becomes the chosen item. */
function follow(file: string, { state, transactions, docChanged, selectionSet }: ViewUpdate): void {
  if (transactions.some((transaction) => transaction.annotation(Transaction.remote))) return;
  if (docChanged) {
    clearTimeout(typed?.timer);
    typed = { file, text: state.doc, timer: setTimeout(handOver, TYPING_PAUSE) };
    if (state.doc.length < LONG_TEXT) handOver();
  }
  if (docChanged || typed || !selectionSet || !isDocumentFile(file)) return;
  const path = documentOf(file, textOf(file)!).pathAt(state.selection.main.head);
  const item = currentDraft().things.find(({ part }) => part.file === file && isWithin(path, part.path));
  if (item) setView({ selection: [item.key], floor: item.floors[0] });
}

function replaceText(editor: EditorView, text: string): void {
  const old = editor.state.doc.toString();
  if (old === text || typed) return;
  let [from, kept] = [0, 0];
  while (old[from] === text[from]) from++;
  while (kept < Math.min(old.length, text.length) - from && old.at(-1 - kept) === text.at(-1 - kept)) kept++;
  editor.dispatch({
    changes: { from, to: old.length - kept, insert: text.slice(from, text.length - kept) },
    selection: { anchor: editor.hasFocus ? text.length - kept : from },
    scrollIntoView: true,
    annotations: Transaction.remote.of(true),
  });
}

function Editor({ file, text }: { file: string; text: string }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const resolution = useRun((state) => state.resolution);
  const place = useView((state) => state.place);

  useEffect(() => {
    const extensions = [
      EDITOR_LOOK,
      isDocumentFile(file) ? yaml() : [],
      lineNumbers(),
      EditorView.lineWrapping,
      highlightActiveLine(),
      keymap.of([...defaultKeymap, indentWithTab]),
      EditorView.contentAttributes.of({
        'aria-label': `Text of ${file}`,
        'aria-description': 'Esc and then Tab leaves the text.',
      }),
      EditorView.updateListener.of((update) => follow(file, update)),
    ];
    const made = new EditorView({
      parent: host.current!,
      state: EditorState.create({ doc: textOf(file), extensions }),
    });
    editor.current = made;
    return () => made.destroy();
  }, [file]);

  useEffect(() => replaceText(editor.current!, text), [text]);

  useEffect(() => {
    const { state } = editor.current!;
    const marks = (['error', 'warning'] as const).flatMap((severity) =>
      (resolution?.[`${severity}s`] ?? [])
        .filter((problem) => problem.file === file)
        .map((problem): Diagnostic => {
          const from = offsetOf(state.doc.toString(), problem);
          const length = /^[^\n,:\]}]*/.exec(state.sliceDoc(from, from + 80))![0].trimEnd().length;
          return { from, to: from + length, severity, message: problem.message };
        }),
    );
    editor.current!.dispatch(setDiagnostics(state, marks));
  }, [resolution, file]);

  useEffect(() => {
    if (place?.file !== file) return;
    const offset = 'path' in place ? documentOf(file, textOf(file)!).offsetOf(place.path) : place.offset;
    const anchor = Math.min(offset, editor.current!.state.doc.length);
    const effects = EditorView.scrollIntoView(anchor, { y: 'center' });
    editor.current!.dispatch({ selection: { anchor }, effects, annotations: Transaction.remote.of(true) });
    if ('offset' in place) editor.current!.focus();
  }, [place, file]);

  return <div className="editor" ref={host} />;
}

export function TextPane(): ReactNode {
  const { files, current, past } = useWorkspace();
  const used = useRun((state) => state.files).filter((path) => files[path] && !path.endsWith('.generated.json'));
  const place = useView((state) => state.place);
  const [chosen, choose] = useState(current);
  const [mode, crowd] = [useView((state) => state.mode), useView((state) => state.crowd)];
  const changed = Object.keys(past.at(-1)?.to ?? {}).at(0);
  useEffect(
    () =>
      choose(
        (mode === 'crowd' ? crowdParts()[crowd]?.at('profile').follow() : mode === 'world' ? worldPart() : undefined)
          ?.file ?? current,
      ),
    [mode, crowd, current],
  );
  useEffect(() => void (changed && choose(changed)), [past]);
  useEffect(() => place && choose(place.file), [place]);
  const file = used.includes(chosen) ? chosen : current;
  return (
    <section className="text-pane" aria-label="Text">
      <div className="tabs">
        {used.slice(0, 12).map((path) => (
          <button key={path} title={path} aria-pressed={path === file} onClick={() => choose(path)}>
            {basename(path)}
            {isEdited(files[path]) && <span className="dot" role="img" aria-label="edited" />}
          </button>
        ))}
      </div>
      {files[file] && <Editor key={file} file={file} text={files[file].text} />}
    </section>
  );
}

// Rules and orders in English, with completion, and the run's answers.
import {
  acceptCompletion,
  autocompletion,
  completionStatus,
  moveCompletionSelection,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { history, historyKeymap, standardKeymap } from '@codemirror/commands';
import { EditorState, Prec } from '@codemirror/state';
import { EditorView, keymap, placeholder, tooltips } from '@codemirror/view';
import { ChevronDown, ChevronUp, CornerDownLeft, Megaphone } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { timeOfDay } from '../../../report.ts';
import { IconButton } from '../controls/buttons.tsx';
import { complete, tryAct } from '../run/session.ts';
import { useRun } from '../run/state.ts';
import { reporting } from '../shell/view.ts';
import { EDITOR_LOOK } from '../text/editor-look.ts';
import { offsetOf } from '../text/problems.ts';

const said: string[] = [];
/** What was being typed when the console was last put away. */
let unsaid = '';

async function completions({ state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
  if (pos === 0 && !explicit) return null;
  const { from, options } = await complete(state.sliceDoc(0, pos));
  const offered = options.filter((label) => label !== state.sliceDoc(from, pos));
  return { from, filter: false, options: offered.map((label) => ({ label, apply: `${label} ` })) };
}

const write = (editor: EditorView, insert: string): void =>
  editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert }, selection: { anchor: insert.length } });

function recall(editor: EditorView, step: number): boolean {
  if (completionStatus(editor.state) === 'active' || editor.state.doc.lines > 1 || said.length === 0) return false;
  const at = said.lastIndexOf(editor.state.doc.toString());
  write(editor, said[Math.max(0, (at < 0 ? said.length : at) + step)] ?? '');
  return true;
}

function Log(): ReactNode {
  const [lines, starts] = [useRun(({ insight }) => insight?.talk) ?? [], useRun(({ frame }) => frame?.starts)];
  return (
    <div className="log" role="log" aria-label="Answers" tabIndex={0}>
      <div>
        {lines.length === 0 && (
          <p className="note">Name a crowd or a person, and say what to do. “If … then …” makes a rule.</p>
        )}
        {lines.map(({ time, type, text }, i) => (
          <p key={i} className={type}>
            <small>{timeOfDay(time, starts, true)}</small> <span>{text}</span>
          </p>
        ))}
      </div>
    </div>
  );
}

export function Console(): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(null);
  const [isOpen, setOpen] = useState(false);
  const [fault, setFault] = useState<string>();

  async function send(view: EditorView): Promise<void> {
    const text = view.state.doc.toString().trimEnd();
    if (!text) return;
    const [problem] = await tryAct({ type: 'say', text, label: `“${text}”` });
    if (problem) {
      view.dispatch({ selection: { anchor: offsetOf(view.state.doc.toString(), problem) } });
      return setFault(problem.message);
    }
    said.push(text);
    if (view.state.doc.toString().trimEnd() === text) write(view, '');
    setOpen(true);
  }

  useEffect(() => {
    const enter = (view: EditorView): boolean => acceptCompletion(view) || Boolean(reporting(send(view)));
    const extensions = [
      EDITOR_LOOK,
      history(),
      tooltips({ position: 'fixed' }),
      placeholder('Give an order or a rule, such as: everyone goes to the exit'),
      autocompletion({ override: [completions], aboveCursor: true, icons: false, selectOnOpen: false }),
      Prec.high(
        keymap.of([
          { key: 'Enter', run: enter },
          {
            key: 'Tab',
            run: (view) => acceptCompletion(view) || (moveCompletionSelection(true)(view) && acceptCompletion(view)),
          },
          { key: 'ArrowUp', run: (view) => recall(view, -1) },
          { key: 'ArrowDown', run: (view) => recall(view, 1) },
        ]),
      ),
      keymap.of([...standardKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': 'Order or rule' }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && setFault(undefined)),
    ];
    const made = (editor.current = new EditorView({
      parent: host.current!,
      state: EditorState.create({ doc: unsaid, extensions }),
    }));
    return () => {
      unsaid = made.state.doc.toString();
      made.destroy();
    };
  }, []);

  return (
    <section className="console" aria-label="Console">
      {isOpen && <Log />}
      {fault && (
        <p className="fault" role="alert">
          {fault}
        </p>
      )}
      <div className="line">
        <Megaphone />
        <div className="grow" ref={host} />
        <IconButton
          icon={CornerDownLeft}
          label="Say it"
          keys="Enter"
          onClick={() => void reporting(send(editor.current!))}
        />
        <IconButton
          icon={isOpen ? ChevronDown : ChevronUp}
          label="Answers"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        />
      </div>
    </section>
  );
}

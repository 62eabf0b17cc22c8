// Two variants side by side: where people spend their time in each, and how their figures differ.
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { centreOf } from '../../../geometry.ts';
import { boundsOfThings, paintFloor, paintHeat, paintThings, Pen, planOfLayout, thingsOn } from '../../../render.ts';
import { counted, sideBySide } from '../../../report.ts';
import { percent } from '../controls/bars.tsx';
import { Dialog } from '../controls/buttons.tsx';
import { Select, TextInput } from '../controls/fields.tsx';
import { Figures } from '../controls/figures.tsx';
import { filesOfKind, isExample, titleOf } from '../files/catalogue.ts';
import { useWorkspace } from '../files/workspace.ts';
import { coloursOf } from '../shell/look.ts';
import { setView, useView } from '../shell/view.ts';
import { compare, type Variant } from './comparison.ts';

const [WIDTH, HEIGHT] = [344, 190];
const [USUAL_SEEDS, MOST_SEEDS] = [5, 500];

const peakOf = ({ presence, summaries }: Variant): number =>
  (presence?.floors ?? []).reduce((most, sums) => sums.reduce((a, b) => Math.max(a, b), most), 0) /
  (summaries.length || 1);

/** `peak` is the presence at the end of the ramp, which both pictures share. */
function Picture({ variant, floor, peak }: { variant: Variant; floor: number; peak: number }): ReactNode {
  const { path, layout, presence, summaries } = variant;
  const [canvas, colours] = [useRef<HTMLCanvasElement>(null), useView(coloursOf)];
  useEffect(() => {
    if (!layout) return;
    const plan = planOfLayout(layout);
    const [things, box] = [thingsOn(plan, floor), boundsOfThings(plan.things)];
    const scale = 0.92 * Math.min(WIDTH / (box.maxX - box.minX), HEIGHT / (box.maxY - box.minY));
    const pen = Pen.on(canvas.current!, { ...centreOf(box), scale, width: WIDTH, height: HEIGHT }, colours);
    paintFloor(pen, things);
    const sums = presence?.floors[floor];
    if (sums) {
      const levels = new Uint8ClampedArray(sums.map((sum) => 255 * Math.sqrt(sum / summaries.length / peak)));
      pen
        .outline(things.flatMap(({ role, region }) => (role === 'floor' ? region : [])))
        .within(() => paintHeat(pen, { ...presence, levels }));
    }
    paintThings(pen, things);
  }, [layout, presence, floor, peak, colours]);
  return (
    <figure>
      <figcaption>
        <b>{titleOf(path)}</b>
      </figcaption>
      <canvas
        ref={canvas}
        width={WIDTH}
        height={HEIGHT}
        role="img"
        aria-label={`Where people spend their time in ${titleOf(path)}`}
      />
    </figure>
  );
}

function Results({ variants, seeds }: { variants: Variant[]; seeds: number }): ReactNode {
  const [floor, setFloor] = useState(0);
  const [first, second] = variants;
  const done = Math.min(first.summaries.length, second.summaries.length);
  const { floors = [] } =
    variants.map(({ layout }) => layout).sort((a, b) => (b?.floors.length ?? 0) - (a?.floors.length ?? 0))[0] ?? {};
  const peak = Math.max(...variants.map(peakOf), 1e-9);
  return (
    <>
      <div className="pair">
        {variants.map((variant, i) => (
          <Picture key={i} {...{ variant, floor, peak }} />
        ))}
      </div>
      <div className="line">
        <p className="grow" role="status">
          {done < seeds ? `Running: ${percent((first.progress + second.progress) / (2 * seeds))}. ` : 'Done. '}
          {done > 0 && `The figures are of ${counted(done, 'seed')} each.`}
        </p>
        {floors.length > 1 && (
          <Select
            label="Floor shown"
            value={String(floor)}
            options={floors.map(({ name }, i) => [String(i), name])}
            onChange={(i) => setFloor(Number(i))}
          />
        )}
      </div>
      {done > 0 && (
        <>
          <div className="scroll" tabIndex={0}>
            <Figures
              label="Comparison"
              table={sideBySide(
                [titleOf(first.path), titleOf(second.path)],
                [first.summaries.slice(0, done), second.summaries.slice(0, done)],
              )}
            />
          </div>
          <p className="note">
            The pictures show where people spend their time, on one scale. Each figure is a mean with its 95% interval.
            The difference is the second less the first, and a star marks one that chance is unlikely to explain.
          </p>
        </>
      )}
    </>
  );
}

/** The user's own come first, and of those the one whose name begins most like the open one's. */
function choicesFor(open: string): string[] {
  const likeness = (path: string): number => [...`${path}\0`].findIndex((letter, i) => letter !== open[i]);
  const others = filesOfKind('scenario', 'world').filter((path) => path !== open);
  const rank = (path: string): number => likeness(path) - (isExample(path) && !isExample(open) ? 1000 : 0);
  return [open, ...others.sort((a, b) => rank(b) - rank(a))];
}

export function CompareDialog(): ReactNode {
  const [choices] = useState(() => choicesFor(useWorkspace.getState().current));
  const [paths, setPaths] = useState(choices.slice(0, 2));
  const [typed, setTyped] = useState(String(USUAL_SEEDS));
  const [asked, setAsked] = useState<{ paths: string[]; seeds: number }>();
  const [variants, setVariants] = useState<Variant[]>();
  const [fault, setFault] = useState<string>();
  const seeds = Number(typed);
  const isSound = Number.isInteger(seeds) && seeds >= 2 && seeds <= MOST_SEEDS;
  useEffect(() => {
    setFault(undefined);
    return asked && compare(asked.paths, asked.seeds, setVariants, setFault);
  }, [asked]);
  const options = choices.map((path): [string, string] => [path, `${titleOf(path)} (${path})`]);
  return (
    <Dialog title="Compare two variants" onClose={() => setView({ dialog: undefined })}>
      <div className="comparison">
        <div className="fields">
          {['First', 'Second'].map((label, i) => (
            <Select
              key={label}
              label={label}
              value={paths[i]}
              options={options}
              onChange={(path) => setPaths(paths.with(i, path))}
            />
          ))}
          <TextInput
            label="Seeds"
            value={typed}
            error={isSound ? undefined : `Give a whole number from 2 to ${MOST_SEEDS}.`}
            onCommit={setTyped}
          />
          <button type="button" className="primary" disabled={!isSound} onClick={() => setAsked({ paths, seeds })}>
            Run both
          </button>
        </div>
        {!asked && (
          <p className="note">
            To try another design, choose “Make a copy…” in the menu of files, and change the copy. Both are run to
            their ends, with your unsaved edits.
          </p>
        )}
        {fault ? (
          <p className="fault" role="alert">
            {fault}
          </p>
        ) : (
          asked && variants && <Results variants={variants} seeds={asked.seeds} />
        )}
      </div>
    </Dialog>
  );
}

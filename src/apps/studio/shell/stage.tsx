// The plan or the 3D view, and the controls that float over it.
import { Maximize, Minus, Plus } from 'lucide-react';
import { lazy, Suspense, useEffect, useMemo, type ReactNode } from 'react';
import type { Plan, Thing } from '../../../render.ts';
import { Choice, IconButton } from '../controls/buttons.tsx';
import { useWorkspace } from '../files/workspace.ts';
import { useCamera } from '../plan/camera.ts';
import { focusPlan, type Hand } from '../plan/hand.ts';
import { PlanView } from '../plan/plan-view.tsx';
import { isInReview } from '../review/reviewing.ts';
import { useReview } from '../review/state.ts';
import { useRun } from '../run/state.ts';
import { isSame } from '../text/data.ts';
import { LayerMenu, Legend } from '../watch/layer-controls.tsx';
import { watchingHand } from '../watch/watching-hand.ts';
import { DrawingHand } from '../world/drawing-hand.ts';
import { crowdParts, currentDraft, useDraft } from '../world/items.ts';
import { SelectingHand } from '../world/selecting-hand.ts';
import type { Tool } from '../world/tool.ts';
import { Problems } from './problems.tsx';
import { shownPlan } from './shown-plan.ts';
import { ToolBar, toolsOf } from './tool-bar.tsx';
import { setMode, setView, useView, type Mode } from './view.ts';
import { zoom, zoomToFit } from './zooming.ts';

const SpaceView = lazy(() => import('../space/space-view.tsx'));

function handFor(mode: Mode, tool: Tool | undefined): Hand {
  const things = (): Thing[] => shownPlan().onFloor;
  if (tool)
    return new DrawingHand(tool, things, (region, points) => tool.finish(region, points, currentDraft(), things()));
  return mode === 'watch' ? watchingHand(things) : new SelectingHand(things);
}

function FloorChoice({ floors, floor }: { floors: Plan['floors']; floor: number }): ReactNode {
  const options = floors.map(({ name }, i): [number, string] => [i, name]);
  return (
    <div className="float">
      {floors.length < 4 ? (
        <Choice label="Floor in view" value={floor} options={options} onChange={(next) => setView({ floor: next })} />
      ) : (
        <select
          aria-label="Floor in view"
          value={floor}
          onChange={({ target }) => setView({ floor: Number(target.value) })}
        >
          {options.map(([i, name]) => (
            <option key={i} value={i}>
              {name}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}

/** What to do next with a scenario that is not yet whole. */
function NextStep({ isNew }: { isNew: boolean }): ReactNode {
  const isEmpty = useRun(({ frame }) => frame?.crowdNames.length === 0) && crowdParts().length === 0;
  const mode = useView((state) => state.mode);
  useReview();
  if (isInReview())
    return (
      mode === 'watch' && (
        <p className="hint">
          Nobody comes until the plan is confirmed. <button onClick={() => setMode('world')}>Back to the review</button>
        </p>
      )
    );
  if (isNew)
    return <p className="hint">In World, take the Floor tool and drag out a room, or drop a plan file here.</p>;
  return (
    isEmpty &&
    mode !== 'crowd' && (
      <p className="hint">
        Nobody comes here yet. <button onClick={() => setMode('crowd')}>Pick a crowd</button>
      </p>
    )
  );
}

export function Stage(): ReactNode {
  const { world } = useDraft();
  const [file, served] = [useWorkspace((state) => state.current), useRun(({ attachment }) => attachment?.run)];
  const current = served ?? file;
  const hasLayout = useRun((state) => state.layout) !== undefined;
  const { mode, tool: toolName, is3d, floor } = useView();
  const tool = toolsOf(mode).find(({ name }) => name === toolName);
  const hand = useMemo(() => handFor(mode, tool), [mode, tool, current, floor]);
  const plan = shownPlan();
  const isWatched = mode === 'watch';
  const isNew = !served && isSame(world.value, {});
  const isLoaded = useRun(({ resolution }) => resolution !== undefined);

  const unevenGround = useRun(({ resolution }) => resolution?.world?.layout.navmesh?.vertices.at(-1)?.join());
  useEffect(zoomToFit, [current]);
  // Ground that comes from a plan file or a navmesh is known only once that has been read.
  useEffect(() => void (useCamera.getState().fitted && zoomToFit()), [isLoaded, unevenGround]);

  useEffect(() => void (tool && focusPlan()), [tool]);
  // An undo can take away the floor in view.
  useEffect(() => void (floor >= plan.floors.length && setView({ floor: 0 })));

  return (
    <div className="stage">
      {isWatched && is3d && hasLayout ? (
        <Suspense>
          <SpaceView key={current} />
        </Suspense>
      ) : (
        <PlanView things={plan.onFloor} hand={hand} />
      )}
      <div className="over top">
        <ToolBar mode={mode} tool={tool} />
        <span className="grow" />
        {plan.floors.length > 1 && <FloorChoice floors={plan.floors} floor={floor} />}
        {isWatched && (
          <div className="float">
            <LayerMenu />
            <Choice
              label="View"
              value={is3d}
              options={[
                [false, '2D'],
                [true, '3D'],
              ]}
              onChange={(next) => setView({ is3d: next, tool: 'select' })}
            />
          </div>
        )}
      </div>
      {tool && (
        <p className="hint">
          <b>{tool.name}</b> {tool.hint}
        </p>
      )}
      {!tool && !served && <NextStep isNew={isNew} />}
      <div className="over bottom">
        <div className="grow">
          {!isNew && !served && <Problems />}
          {isWatched && <Legend />}
        </div>
        <div className="float">
          <IconButton icon={Minus} label="Zoom out" keys="−" onClick={() => zoom(1 / 1.4)} />
          <IconButton icon={Plus} label="Zoom in" keys="+" onClick={() => zoom(1.4)} />
          <IconButton icon={Maximize} label="Fit" keys="0" onClick={zoomToFit} />
        </div>
      </div>
    </div>
  );
}

// The plan from above, with panning, zooming and a hand to work on it.
import { useEffect, useRef, type PointerEvent, type ReactNode } from 'react';
import { clamp } from '../../../geometry.ts';
import { toScreen, toWorld, type Thing } from '../../../render.ts';
import { Suggestions } from '../controls/fields.tsx';
import { panBy, resize, useCamera, zoomBy } from './camera.ts';
import { ARROWS, focusPlan, useNaming, type Drag, type Hand, type Naming, type Pointer } from './hand.ts';
import { Screen } from './screen.ts';

/** Pixels that the pointer moves before a click becomes a drag. */
const SLACK = 4;

function NamePrompt({ naming }: { naming: Naming }): ReactNode {
  const camera = useCamera();
  const { x, y } = toScreen(camera, naming.at);
  const finish = (name: string): void => {
    if (useNaming.getState().naming !== naming) return;
    useNaming.setState({ naming: undefined });
    naming.finish(name.trim() || undefined);
  };
  return (
    <div className="naming" style={{ left: clamp(x, 120, camera.width - 120), top: Math.min(y, camera.height - 70) }}>
      <input
        autoFocus
        aria-label={naming.label}
        placeholder={naming.label}
        list="suggested-names"
        onBlur={({ target }) => finish(target.value)}
        onKeyDown={({ key, currentTarget }) => {
          if (key !== 'Enter' && key !== 'Escape') return;
          finish(key === 'Enter' ? currentTarget.value : '');
          focusPlan();
        }}
      />
      <Suggestions id="suggested-names" words={naming.suggestions} />
    </div>
  );
}

export function PlanView({ things, hand }: { things: Thing[]; hand: Hand }): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const screen = useRef<Screen>(null);
  const gesture = useRef<{ from: Pointer; pixel: [number, number]; isMoving?: boolean; drag?: Drag }>(undefined);
  const naming = useNaming((state) => state.naming);

  const pointerOf = ({ clientX, clientY, shiftKey, altKey }: PointerEvent | WheelEvent): Pointer => {
    const { left, top } = host.current!.getBoundingClientRect();
    return { ...toWorld(useCamera.getState(), { x: clientX - left, y: clientY - top }), shiftKey, altKey };
  };

  useEffect(() => {
    const element = host.current!;
    const made = (screen.current = new Screen([...element.querySelectorAll('canvas')]));
    const observer = new ResizeObserver(() => resize(element.clientWidth, element.clientHeight));
    const wheel = (event: WheelEvent): void => {
      event.preventDefault();
      zoomBy(Math.exp(-clamp(event.deltaY, -40, 40) / (event.ctrlKey ? 100 : 250)), pointerOf(event));
    };
    observer.observe(element);
    element.addEventListener('wheel', wheel, { passive: false });
    return () => {
      made.close();
      observer.disconnect();
      element.removeEventListener('wheel', wheel);
    };
  }, []);
  useEffect(() => screen.current!.show(things, hand), [things, hand]);

  function move(event: PointerEvent): void {
    const held = gesture.current;
    if (!held) host.current!.style.cursor = hand.hover(pointerOf(event));
    else {
      const [dx, dy] = [event.clientX - held.pixel[0], event.clientY - held.pixel[1]];
      if (!held.isMoving && Math.hypot(dx, dy) < SLACK) return;
      if (!held.isMoving && event.buttons === 1) held.drag = hand.drag(held.from);
      Object.assign(held, { isMoving: true, pixel: [event.clientX, event.clientY] });
      if (held.drag) held.drag.move(pointerOf(event));
      else panBy(dx, dy);
    }
    screen.current!.touch();
  }

  function release(event: PointerEvent): void {
    const held = gesture.current;
    gesture.current = undefined;
    if (held?.isMoving) held.drag?.drop(pointerOf(event));
    else if (held && event.button === 0) hand.click(held.from);
    screen.current!.touch();
  }

  return (
    <>
      <div
        ref={host}
        className="plan"
        role="application"
        aria-label="Plan"
        aria-description="The arrow keys move what is chosen, or a tool's point. Enter sets the point."
        tabIndex={0}
        onContextMenu={(event) => event.preventDefault()}
        onPointerDown={(event) => {
          if (naming) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          gesture.current = { from: pointerOf(event), pixel: [event.clientX, event.clientY] };
        }}
        onPointerMove={move}
        onPointerUp={release}
        onPointerCancel={release}
        onKeyDown={(event) => {
          const arrow = ARROWS[event.key];
          if (event.key === 'Escape') gesture.current = undefined;
          if (!hand.press(event.nativeEvent)) {
            if (!arrow) return;
            panBy(-40 * arrow.x, 40 * arrow.y);
          }
          event.preventDefault();
          screen.current!.touch();
        }}
      >
        <canvas />
        <canvas />
        <canvas />
      </div>
      {naming && <NamePrompt naming={naming} />}
    </>
  );
}

import { useEffect, useRef, type ReactNode } from 'react';
import { useRun } from '../run/state.ts';
import { notify, setView } from '../shell/view.ts';
import { zooming } from '../shell/zooming.ts';
import { Space } from './space.ts';

export default function SpaceView(): ReactNode {
  const host = useRef<HTMLDivElement>(null);
  const space = useRef<Space>(null);
  const pressed = useRef([0, 0]);
  useEffect(() => {
    try {
      const made = (space.current = new Space(host.current!, useRun.getState().layout!));
      zooming.space = (factor) => made.zoom(factor);
      return () => {
        zooming.space = undefined;
        made.close();
      };
    } catch {
      notify('The 3D view needs WebGL 2, which this browser does not offer.');
      setView({ is3d: false });
    }
  }, []);
  return (
    <div
      ref={host}
      className="plan"
      role="application"
      aria-label="3D view"
      aria-description="Drag or use the arrow keys to move, with Shift to turn."
      tabIndex={0}
      onPointerDown={({ clientX, clientY }) => (pressed.current = [clientX, clientY])}
      onClick={({ clientX, clientY, currentTarget }) => {
        const { left, top, width, height } = currentTarget.getBoundingClientRect();
        if (Math.hypot(clientX - pressed.current[0], clientY - pressed.current[1]) < 4)
          space.current!.pick((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
      }}
    />
  );
}

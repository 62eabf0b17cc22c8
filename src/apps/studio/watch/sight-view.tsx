// What a person sees, with the shapes that are recognised in it.
import { useEffect, useRef, type ReactNode } from 'react';
import type { PersonAccount } from '../engine/frame.ts';

type Sight = NonNullable<PersonAccount['sight']>;

function tally(names: string[]): string[] {
  const counts = new Map<string, number>();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].map(([name, count]) => (count > 1 ? `${name} × ${count}` : name));
}

const Chips = ({ label, names }: { label: string; names: string[] }): ReactNode =>
  names.length > 0 && (
    <ul className="chips" aria-label={label}>
      {tally(names)
        .slice(0, 16)
        .map((name) => (
          <li key={name} className="chip">
            {name}
          </li>
        ))}
    </ul>
  );

export function SightView({ sight: { picture, shapes, things, beliefs, knows } }: { sight: Sight }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width, height, data } = picture;
  useEffect(() => {
    canvas.current?.getContext('2d')!.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
  }, [picture]);
  return (
    <section aria-label="Sees">
      <h3>Sees</h3>
      {width === 0 ? (
        <p className="note">Nothing: their eyes are closed.</p>
      ) : (
        <div className="eye">
          <canvas ref={canvas} width={width} height={height} role="img" aria-label="The view from their eyes" />
          <svg viewBox={`0 0 ${width} ${height}`} aria-hidden>
            {shapes.map(({ id, outline, virtualLines }) => (
              <g key={id}>
                <polygon points={outline.join(' ')} />
                {virtualLines.map((line, i) => (
                  <polyline key={i} points={line.join(' ')} />
                ))}
              </g>
            ))}
          </svg>
        </div>
      )}
      <Chips
        label="Recognised"
        names={[...things.map(({ kind }) => kind), ...shapes.map(({ color, type }) => `${color} ${type}`)]}
      />
      {knows !== 'everything' && <h4>Knows of, {knows}</h4>}
      <Chips label="Known" names={beliefs.map(({ name, stale }) => (stale ? `${name} (out of date)` : name))} />
    </section>
  );
}

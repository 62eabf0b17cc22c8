// Small pictures of numbers.
import type { ReactNode } from 'react';

export const percent = (share: number): string => `${Number((100 * share).toFixed(share < 0.1 ? 1 : 0))}%`;

export interface Share {
  name: string;
  share: number;
  colour: string;
}

export const ShareBar = ({ shares }: { shares: Share[] }): ReactNode => (
  <span
    className="share-bar"
    role="img"
    aria-label={shares.map(({ name, share }) => `${name} ${percent(share)}`).join(', ')}
  >
    {shares.map(
      ({ name, share, colour }) =>
        share > 0 && (
          <span key={name} title={`${name} ${percent(share)}`} style={{ flexGrow: share, background: colour }} />
        ),
    )}
  </span>
);

/** A row of a list, with a bar filled to `share`. */
export const BarRow = ({
  name,
  share,
  colour,
  children,
}: Omit<Share, 'colour'> & { colour?: string; children: ReactNode }): ReactNode => (
  <li className="bar-row">
    <span title={name}>{name}</span>
    <span className="track" aria-hidden>
      <span style={{ width: `${100 * Math.max(0, Math.min(1, share))}%`, background: colour }} />
    </span>{' '}
    <b>{children}</b>
  </li>
);

const BINS = 20;

/** The shape of a sample, without its far tails. */
export function DistributionPlot({ values, name }: { values: number[]; name: string }): ReactNode {
  const sorted = Float32Array.from(values).sort();
  const [least, most] = [0.002, 0.998].map((share) => sorted[Math.floor(share * sorted.length)]);
  const decimals = Math.max(0, Math.min(6, 1 - Math.floor(Math.log10(most - least || 1))));
  const brief = (value: number): string => String(Number(value.toFixed(decimals)));
  const counts = Array.from({ length: BINS }, () => 0);
  for (const value of sorted.filter((one) => one >= least && one <= most))
    counts[most > least ? Math.min(BINS - 1, Math.floor((BINS * (value - least)) / (most - least))) : BINS / 2]++;
  const smooth = counts.map((count, i) => 2 * count + (counts[i - 1] ?? count) + (counts[i + 1] ?? count));
  const line = smooth.map((count, i) => `${i},${20 - (18 * count) / Math.max(...smooth)}`).join(' ');
  return (
    <span className="plot" role="img" aria-label={`${name} from ${brief(least)} to ${brief(most)}`}>
      <small>{brief(least)}</small>
      <svg viewBox={`0 0 ${BINS - 1} 20`} preserveAspectRatio="none">
        <polygon points={`0,20 ${line} ${BINS - 1},20`} />
        <polyline points={line} />
      </svg>
      <small>{brief(most)}</small>
    </span>
  );
}

// `run --profile`: where the real time of a run went.
import { figure } from '../../report.ts';
import { aligned } from './terminal.ts';

export class Timings {
  private readonly milliseconds = new Map<string, number>();
  private last = 0;
  private steps = 0;

  begin(): void {
    this.last = performance.now();
  }

  /** The time since the last phase ended was this one's. */
  readonly afterPhase = (phase: string): void => {
    const now = performance.now();
    this.milliseconds.set(phase, (this.milliseconds.get(phase) ?? 0) + now - this.last);
    this.last = now;
    if (phase === 'output') this.steps++;
  };

  describe(): string[] {
    const total = [...this.milliseconds.values()].reduce((sum, time) => sum + time, 0);
    const rows = [...this.milliseconds, ['whole step', total] as const].map(([phase, time]) => [
      phase,
      figure(time / (this.steps || 1), 3),
      `${figure((100 * time) / (total || 1), 1)}%`,
    ]);
    return aligned([['Phase', 'ms a step', 'Share'], ...rows]);
  }
}

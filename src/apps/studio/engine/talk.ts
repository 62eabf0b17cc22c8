// What has been said to a run, and what it has answered.
import type { Answer, Receipt } from '../../../index.ts';

export interface Line {
  time: number;
  type: Answer['type'] | 'said' | 'reply';
  text: string;
}

const MOST_LINES = 300;

export class Talk {
  lines: Line[] = [];

  said(time: number, text: string, { statements, warnings }: Receipt): void {
    this.add(time, 'said', text);
    for (const { type, name, reply } of statements) {
      if (reply) this.add(time, 'reply', reply);
      else if (type === 'rule' || type === 'event') this.add(time, 'reply', `It stands as ${name}.`);
    }
    for (const { message } of warnings) this.add(time, 'warning', message);
  }

  heard({ time, type, message }: Answer): void {
    this.add(time, type, message);
  }

  until(time: number): Line[] {
    return this.lines.filter((line) => line.time <= time);
  }

  private add(time: number, type: Line['type'], text: string): void {
    if (this.lines.push({ time, type, text }) > MOST_LINES) this.lines.shift();
  }
}

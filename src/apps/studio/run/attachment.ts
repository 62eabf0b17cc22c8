// Watching and directing the run of a `throngway serve`, in place of the studio's own, through any restarts.
import { connect, InputError, type Client } from '../../../client.ts';
import type { Layout, Problem } from '../../../index.ts';
import type { Act, Completions } from '../engine/frame.ts';
import { refusal } from '../engine/refusals.ts';
import { notify, setView } from '../shell/view.ts';
import { startAfresh } from './session.ts';
import { endRun, useRun, type Attachment } from './state.ts';
import { Watcher } from './watcher.ts';

/** Milliseconds between attempts to reach a server that has ended. */
const RETRY_EVERY = 1000;

async function reach(url: string): Promise<[Client, Layout]> {
  const client = await connect(url, { retryFor: Infinity });
  return [client, await client.layout()];
}

class Follower {
  private client!: Client;
  private watcher: Watcher | undefined;
  private stopHearing = (): void => {};
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isDetached = false;

  constructor(private readonly url: string) {}

  /** Nothing of an earlier run stays in view. */
  follow(client: Client, layout: Layout): void {
    const { run } = client.welcome;
    this.watcher?.stop();
    this.client = client;
    this.watcher = new Watcher(client, layout);
    this.stopHearing = client.on('status', (status) => {
      if (status !== 'closed' && client.welcome.run === run) return this.tell(status);
      // The last run can still be looked back through, unless another's frames are on their way.
      if (client.welcome.run !== run) this.watcher!.stop();
      this.leave();
      this.tell('waiting');
      this.retry(0);
    });
    this.tell('connected');
    endRun();
    useRun.setState({ layout, isLoading: false, isPlaying: true });
    setView({ mode: 'watch', tool: 'select', floor: 0, person: undefined, thing: undefined });
    client.watch({ events: true }).catch(() => {});
  }

  private retry(delay: number): void {
    this.timer = setTimeout(async () => {
      const reached = await reach(this.url).catch(() => undefined);
      if (this.isDetached) return void reached?.[0].close();
      if (!reached) return this.retry(RETRY_EVERY);
      if (reached[0].welcome.run !== this.client.welcome.run)
        notify('The server has been started again. This is its new run.');
      this.follow(...reached);
    }, delay);
  }

  private leave(): void {
    this.stopHearing();
    void this.client.close();
  }

  private tell(status: Attachment['status']): void {
    const { title, run } = this.client.welcome;
    const shown = status === 'connected' ? { title, run } : useRun.getState().attachment!;
    const { act, complete, detach } = this;
    useRun.setState({ attachment: { ...shown, url: this.url.replace(/\?.*/, ''), status, act, complete, detach } });
  }

  private readonly complete = async (text: string): Promise<Completions> =>
    this.client.status === 'connected' ? this.client.complete(text) : { from: 0, options: [] };

  /** Nothing waits for a server that is away, since another run might then get it. */
  private readonly act = async (act: Act): Promise<Problem[]> => {
    const { client, watcher } = this;
    const text =
      act.type === 'alarm' ? (act.isOn ? 'sound the alarm' : 'stop the alarm') : act.type === 'say' && act.text;
    if (!text) return refusal('A served run takes orders and rules alone: use the console.');
    if (client.status !== 'connected') return refusal('The server does not answer.');
    try {
      watcher!.talk.said(watcher!.time, text, await client.say(text));
      if (act.type === 'alarm') watcher!.isAlarmed = act.isOn;
      return [];
    } catch (error) {
      if (error instanceof InputError) return [...error.problems];
      throw error;
    }
  };

  private readonly detach = (): void => {
    this.isDetached = true;
    clearTimeout(this.timer);
    this.watcher!.stop();
    this.leave();
    useRun.setState({ attachment: undefined });
    startAfresh();
  };
}

export async function attach(url: string): Promise<void> {
  const reached = await reach(url);
  useRun.getState().attachment?.detach();
  new Follower(url).follow(...reached);
}

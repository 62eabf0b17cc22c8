// One served run, as the page shows it.
import { type Client, type Frame as ServedFrame } from '../../../client.ts';
import { type Layout } from '../../../index.ts';
import { ageClass } from '../../../render.ts';
import { Rooms } from '../../../report.ts';
import type { Frame, Insight } from '../engine/frame.ts';
import { History } from '../engine/history.ts';
import { occupantsOf } from '../engine/overlays.ts';
import { Talk } from '../engine/talk.ts';
import { Trails } from '../engine/trails.ts';
import { useView } from '../shell/view.ts';
import { isSame } from '../text/data.ts';
import { Recording } from './recording.ts';
import { useRun, wishes } from './state.ts';

const DAY = 86_400;
/** Milliseconds between questions about the figures, and about the layout for each of its things. */
const [ASK_EVERY, LAYOUT_EVERY] = [500, 20];
/** Milliseconds between moves through the recording. */
const PLAY_EVERY = 100;
/** People who are asked after with each frame, to learn their age and crowd. */
const ASKED_A_FRAME = 8;

export class Watcher {
  readonly talk = new Talk();
  readonly recording = new Recording();
  time: number;
  private readonly starts: number | undefined;
  isAlarmed = false;
  private readonly history = new History();
  private readonly trails = new Trails();
  private readonly known = new Map<number, { age: number; crowd: number }>();
  private readonly uses = new Map<number, NonNullable<Frame['uses']>[number]>();
  private layoutAt = performance.now();
  private readonly stops: (() => void)[];
  private isStopped = false;
  private isAsking = false;

  constructor(
    private readonly client: Client,
    private layout: Layout,
  ) {
    const { time, clock, day } = client.welcome;
    this.time = time;
    if (clock !== null && day === DAY) this.starts = (((clock - time) % DAY) + DAY) % DAY;
    const timers = [
      setInterval(() => void this.look(), ASK_EVERY),
      setInterval(() => this.recording.play(), PLAY_EVERY),
    ];
    this.stops = [
      () => timers.forEach(clearInterval),
      client.on('frame', (frame) => this.recording.add(this.frameOf(frame))),
      client.on('answer', (answer) => this.talk.heard(answer)),
      client.on('event', ({ type, agent, service, handle }) => {
        if (type === 'start') this.uses.set(agent, { agent, service: service!, handle: handle! });
        else if (['finish', 'interrupt', 'leave'].includes(type)) this.uses.delete(agent);
        if (type === 'leave') this.known.delete(agent);
      }),
      client.on('end', (summary) =>
        useRun.setState(({ insight }) => ({ insight: insight && { ...insight, summary } })),
      ),
    ];
  }

  /** It shows nothing more. */
  stop(): void {
    this.isStopped = true;
    for (const stop of this.stops) stop();
  }

  /** A question that is refused, as about someone who has just left, is asked again next time. */
  private async look(): Promise<void> {
    if (this.isAsking || this.client.status !== 'connected') return;
    const { client } = this;
    const { person: id } = useView.getState();
    this.isAsking = true;
    try {
      const asked =
        id === undefined ? undefined : Promise.all([client.describe(id), client.explain(id)]).catch(() => undefined);
      const [summary, isAlarmed, account] = await Promise.all([client.summary(), client.alarm(), asked]);
      this.isAlarmed = isAlarmed;
      if (performance.now() - this.layoutAt > LAYOUT_EVERY * this.layout.objects.length) {
        const layout = await client.layout();
        this.layoutAt = performance.now();
        if (!isSame(layout, this.layout)) this.layout = layout;
      }
      const person = account && { description: account[0], explanation: account[1] };
      const insight: Insight = {
        summary,
        person,
        history: [...this.history.samples],
        crowds: [],
        rooms: this.recording.latest ? occupantsOf(new Rooms(this.layout), this.recording.latest) : [],
        waits: [],
        talk: [...this.talk.lines],
      };
      if (!this.isStopped) useRun.setState({ insight });
    } catch {
      // The status line tells of a broken connection.
    }
    this.isAsking = false;
  }

  private frameOf(view: ServedFrame): Frame {
    const { client, known, layout } = this;
    const crowdNames = client.welcome.crowds.map(({ name }) => name);
    for (const id of view.ids.filter((one) => !known.has(one)).slice(0, ASKED_A_FRAME)) {
      const facts = { age: 1, crowd: 0 };
      known.set(id, facts);
      client.describe(id).then(
        ({ attributes, crowd }) =>
          Object.assign(facts, { age: ageClass(attributes.age), crowd: crowdNames.indexOf(crowd) }),
        () => known.delete(id),
      );
    }
    const ageOf = (id: number): number => known.get(id)?.age ?? 1;
    const wished = wishes(true);
    this.time = view.time;
    this.history.observe(view.time, view);
    this.trails.observe(view.time, view, ageOf);
    return {
      ...view,
      starts: this.starts,
      duration: view.time,
      reached: view.time,
      isFinished: false,
      isAlarmed: this.isAlarmed,
      ages: Uint8Array.from(view.ids, ageOf),
      crowds: Uint8Array.from(view.ids, (id) => known.get(id)?.crowd ?? 0),
      crowdNames,
      shut: layout.objects
        .filter(({ kinds, attributes }) => kinds.includes('door') && (!attributes.open || attributes.locked))
        .map(({ handle }) => handle),
      acts: [],
      layout,
      traces: wished.traces ? this.trails.on(wished.floor) : undefined,
      uses: [...this.uses.values()],
    };
  }
}

// A client's requests that have had no reply. They go out in order, a few at a time.
import type { RequestId, ServerMessage } from './protocol.ts';

export interface Pending {
  text: string;
  /** One that changes the run waits for the last such to be taken, which a busy server might otherwise take later. */
  isChange: boolean;
  settle(answer: ServerMessage | Error): void;
}

/** So many are on their way at once: few enough that a busy server's refusals never add up to a flood. */
const WINDOW = 20;
/** Milliseconds before a request that the server was too busy for is sent again. */
const BUSY = 500;

export class Outbox {
  private readonly sent = new Map<RequestId, Pending>();
  private readonly unsent = new Map<RequestId, Pending>();
  private send: ((text: string) => void) | undefined;

  add(id: RequestId, request: Pending): void {
    if (this.sent.has(id) || this.unsent.has(id)) throw new Error(`a request with the id "${id}" is under way`);
    this.unsent.set(id, request);
    this.flush();
  }

  /** Takes a new line, on which all that has had no reply is sent again, or none. */
  sendBy(send: Outbox['send']): void {
    this.send = send;
    for (const { text } of this.sent.values()) send?.(text);
    this.flush();
  }

  answer(id: RequestId, message: ServerMessage): void {
    const request = this.sent.get(id);
    const { send } = this;
    if (!request) return;
    if (message.type === 'refused' && message.cause === 'busy')
      return void setTimeout(() => this.send === send && send?.(request.text), BUSY);
    this.sent.delete(id);
    request.settle(message);
    this.flush();
  }

  fail(error: Error): void {
    this.send = undefined;
    for (const requests of [this.sent, this.unsent]) {
      for (const { settle } of requests.values()) settle(error);
      requests.clear();
    }
  }

  private flush(): void {
    for (const [id, request] of this.unsent) {
      if (!this.send || this.sent.size >= WINDOW) return;
      if (request.isChange && [...this.sent.values()].some(({ isChange }) => isChange)) return;
      this.unsent.delete(id);
      this.sent.set(id, request);
      this.send(request.text);
    }
  }
}

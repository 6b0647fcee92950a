// Workers that take calls from one queue. A busy worker reads no messages, so cancelling a call replaces its worker.
import { coreModule } from "./core";
import { type Answer, type Api, buffersIn, type Method, type Needs, type Reply, type Request } from "./protocol";
import CoreWorker from "./worker?worker&inline";

/** A worker panicked, ran out of memory or was killed. */
class Fault extends Error {}
export class Cancelled extends Error {}

/** Long enough for the next call of the same task to come, and for its result to be drawn. */
const IDLE_MS = 500;

interface Call {
  request: Request & { args: unknown[] };
  signal?: AbortSignal;
  resolve: (answer: unknown) => void;
  reject: (error: unknown) => void;
}

interface Seat {
  worker: Worker;
  call?: Call;
  timer?: number;
}

export interface CallOptions {
  signal?: AbortSignal;
  /** Goes ahead of the queue, for something that a person is waiting on. */
  urgent?: boolean;
}

class Pool {
  size = 1;
  /** A worker whose memory has grown past this is ended once it is idle. */
  mostIdleBytes = Infinity;
  private seats: Seat[] = [];
  private queue: Call[] = [];

  call<M extends Method>(
    method: M,
    args: Parameters<Api[M]>,
    needs: Needs,
    { signal, urgent }: CallOptions = {},
  ): Promise<Answer<M>> {
    const cancel = (): void => this.cancel(signal);
    signal?.addEventListener("abort", cancel);
    return new Promise<Answer<M>>((resolve, reject) => {
      if (signal?.aborted) throw new Cancelled();
      this.queue[urgent ? "unshift" : "push"]({
        request: { method, args, needs },
        signal,
        resolve: resolve as Call["resolve"],
        reject,
      });
      this.dispatch();
    }).finally(() => signal?.removeEventListener("abort", cancel));
  }

  /** Ends the idle workers. A wasm memory never shrinks, so this is the only way to give it back. */
  release(): void {
    for (const seat of this.seats.filter(({ call }) => !call)) this.dismiss(seat, new Cancelled());
  }

  private cancel(signal?: AbortSignal): void {
    for (const call of this.queue) if (call.signal === signal) call.reject(new Cancelled());
    this.queue = this.queue.filter((call) => call.signal !== signal);
    for (const seat of this.seats.filter(({ call }) => call && call.signal === signal))
      this.dismiss(seat, new Cancelled());
  }

  private dismiss(seat: Seat, reason: Error): void {
    if (!this.seats.includes(seat)) return;
    this.seats = this.seats.filter((other) => other !== seat);
    seat.worker.terminate();
    seat.call?.reject(reason);
    seat.call = undefined;
    // Later, so that a whole cancelled batch leaves the queue first.
    queueMicrotask(() => this.dispatch());
  }

  private hire(): Seat {
    const seat: Seat = { worker: new CoreWorker() };
    const lock = `lifeboat-worker-${Math.random()}`;
    const died = (): void => this.dismiss(seat, new Fault());
    seat.worker.onerror = seat.worker.onmessageerror = died;
    seat.worker.onmessage = ({ data }: MessageEvent<Reply>): void => {
      if ("alive" in data) return void navigator.locks.request(lock, died).catch(() => undefined);
      if ("fault" in data) return this.dismiss(seat, new Fault(data.fault));
      if ("answer" in data) seat.call?.resolve(data.answer);
      else seat.call?.reject(data.problem);
      seat.call = undefined;
      this.dispatch();
      clearTimeout(seat.timer);
      if ("answer" in data && data.memoryBytes > this.mostIdleBytes)
        seat.timer = window.setTimeout(() => seat.call ?? this.dismiss(seat, new Cancelled()), IDLE_MS);
    };
    seat.worker.postMessage({ module: coreModule, lock } satisfies Request);
    this.seats.push(seat);
    return seat;
  }

  private dispatch(): void {
    while (this.queue.length > 0 && this.seats.filter(({ call }) => call).length < this.size) {
      const seat = this.seats.find(({ call }) => !call) ?? this.hire();
      seat.call = this.queue.shift();
      seat.worker.postMessage(seat.call?.request, buffersIn(seat.call?.request.args));
    }
  }
}

/** One worker reads files, one runs the search on screen, and the rest train. */
export const reader = new Pool();
export const searcher = new Pool();
export const trainers = new Pool();

/** Past this size, a table's idle workers are ended rather than kept warm. */
export const LARGE_BYTES = 32 << 20;

/** Sizes the trainers by cores and by memory. A worker at work holds its data set about three times over. */
export function sizeTrainers(dataBytes: number): void {
  const deviceGigabytes = (navigator as { deviceMemory?: number }).deviceMemory ?? 4;
  const byMemory = Math.floor((Math.min(deviceGigabytes, 4) * 3e8) / (3 * dataBytes + 6e7));
  trainers.size = Math.max(1, Math.min(navigator.hardwareConcurrency, byMemory, 8));
  trainers.mostIdleBytes = 2 * dataBytes + 15e7;
}

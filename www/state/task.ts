// Long work that the user starts: its progress, its Cancel, and a result that is dropped as soon as it is stale.
import { computed, effect, signal } from "@preact/signals";
import { projectSettled } from "./loading";
import { clearNotices, complain } from "./notices";
import { project } from "./project";

export interface Going {
  done: number;
  total: number;
  started: number;
}

export interface Job<T> {
  signal: AbortSignal;
  progress: (done: number, total: number) => void;
  /** Shows a result, whole or partial. */
  publish: (result: T) => void;
}

export class Task<T> {
  readonly going = signal<Going | undefined>(undefined);
  private readonly kept = signal<{ key: string; result: T } | undefined>(undefined);
  private readonly key;
  private controller = new AbortController();
  private finished = Promise.resolve();
  readonly result;

  /** `inputs` is all that the result depends on, besides the project. */
  constructor(
    inputs: () => unknown,
    private readonly work: (job: Job<T>) => Promise<void>,
  ) {
    this.key = computed(() => JSON.stringify(project.value && [project.value.id, inputs()]));
    this.result = computed(() => (this.kept.value?.key === this.key.value ? this.kept.value.result : undefined));
    effect(() => void (this.key.value, this.cancel()));
  }

  cancel = (): void => {
    this.controller.abort();
    this.going.value = undefined;
  };

  /** Starts the work, or joins it if it is under way. */
  start = async (): Promise<void> => {
    await projectSettled();
    if (this.going.peek()) return this.finished;
    const [controller, key, started] = [new AbortController(), this.key.peek(), performance.now()];
    const { signal } = controller;
    const progress = (done: number, total: number): void =>
      void (signal.aborted || (this.going.value = { done, total, started }));
    const publish = (result: T): void => void (signal.aborted || (this.kept.value = { key, result }));
    this.controller = controller;
    clearNotices("work");
    progress(0, 1);
    return (this.finished = this.work({ signal, progress, publish })
      .catch((error: unknown) => complain("work", error))
      .finally(() => this.controller === controller && this.cancel()));
  };
}

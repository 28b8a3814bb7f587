// Shares a list of jobs between this thread and others. Each takes the next job when it is free, by a counter that all
// can see, since a thread that is at work reads no messages.

import { once } from 'node:events';
import type { MessagePort, Worker } from 'node:worker_threads';
import { type Diagnostic, diagnosticsOf, FleetwrightError } from '../diagnostics/diagnostic.js';

interface Orders<Job> {
  readonly jobs: readonly Job[];
  /** The index of this thread's first job. */
  readonly first: number;
  /** Holds the index of the first job that no thread has taken. */
  readonly counter: Int32Array;
}

/** An error loses its class on the way between threads, so a user's fault is sent as its diagnostics. */
type Answer<Result> = { readonly result: Result } | { readonly faults: readonly Diagnostic[] };

export class Threads<Job, Result> {
  private readonly workers: { readonly worker: Worker; readonly exit: Promise<unknown> }[] = [];

  /** `start` starts a thread that calls `takeJobs`. */
  constructor(private readonly start: () => Worker) {}

  /** Starts threads until there are this many, this one included. One takes a while to be ready, so ask early. */
  grow(size: number): void {
    while (this.workers.length + 1 < size) {
      const worker = this.start();
      const exit = once(worker, 'exit');
      // A failure counts only once the thread has jobs.
      exit.catch(() => {});
      this.workers.push({ worker, exit });
    }
  }

  /** The result of each job, in their order. It rejects if any thread fails, and can be called once. */
  async run(jobs: readonly Job[], here: (index: number) => Promise<Result>): Promise<Result[]> {
    const answers = new Map<number, Answer<Result>>();
    const counter = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT)).fill(this.workers.length + 1);
    for (const [index, { worker }] of this.workers.entries()) {
      worker.on('message', ([done, answer]: [number, Answer<Result>]) => answers.set(done, answer));
      worker.postMessage({ jobs, first: index + 1, counter } satisfies Orders<Job>);
    }
    for (const index of turns({ jobs, first: 0, counter })) answers.set(index, { result: await here(index) });
    await Promise.all(this.workers.map(({ exit }) => exit));
    return jobs.map((_, index) => {
      const answer = answers.get(index);
      if (!answer) throw new Error('a thread ended before its work was done');
      if ('faults' in answer) throw new FleetwrightError(answer.faults);
      return answer.result;
    });
  }

  close(): void {
    for (const { worker } of this.workers) void worker.terminate();
  }
}

/** The other side of `Threads.run`. */
export async function takeJobs<Job, Result>(port: MessagePort, work: (job: Job) => Promise<Result>): Promise<void> {
  const [orders] = (await once(port, 'message')) as [Orders<Job>];
  for (const index of turns(orders)) {
    const answer: Answer<Result> = await work(orders.jobs[index] as Job).then(
      (result) => ({ result }),
      (caught: unknown) => ({ faults: diagnosticsOf(caught) }),
    );
    port.postMessage([index, answer]);
  }
}

function* turns({ jobs, first, counter }: Orders<unknown>): Generator<number> {
  for (let index = first; index < jobs.length; index = Atomics.add(counter, 0, 1)) yield index;
}

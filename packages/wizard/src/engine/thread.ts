import { MessageChannel, type MessagePort, Worker } from 'node:worker_threads';
import { failureOf } from '@memfleet/views/failure';
import { wrap } from 'comlink';
import type { Activity, Engine, EngineStart } from './engine.ts';

export interface WorkerData {
  start: EngineStart;
  calls: MessagePort;
  activity: MessagePort;
}

interface EngineThread {
  engine: Engine;
  /** Rejects if the thread dies, as it does when it runs out of memory. */
  crash: Promise<never>;
  stop(): Promise<unknown>;
}

/** Planning can take seconds, so it has a thread of its own and keys are answered meanwhile. */
export function startEngine(start: EngineStart, onActivity: (activity: Activity) => void): EngineThread {
  const [calls, activity] = [new MessageChannel(), new MessageChannel()];
  const workerData: WorkerData = { start, calls: calls.port2, activity: activity.port2 };
  // The bundle puts that file beside this one.
  const worker = new Worker(new URL('./wizard-worker.mjs', import.meta.url), {
    workerData,
    transferList: [calls.port2, activity.port2],
  });
  activity.port1.on('message', onActivity);
  return {
    engine: wrap(calls.port1) as unknown as Engine,
    crash: new Promise((_, reject) => worker.once('error', (error) => reject(failureOf(error)))),
    stop: () => worker.terminate(),
  };
}

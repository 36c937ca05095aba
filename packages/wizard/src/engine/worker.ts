import { workerData } from 'node:worker_threads';
import { expose } from 'comlink';
import { createEngine } from './engine.ts';
import type { WorkerData } from './thread.ts';

const { start, calls, activity } = workerData as WorkerData;
expose(
  createEngine(start, (news) => activity.postMessage(news)),
  calls,
);

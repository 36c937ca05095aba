export { runBrowser } from './browser/run.tsx';
export { choicesSchema } from './choices.ts';
export type { Applied } from './engine/engine.ts';
export { type Outcome, runWizard } from './run.tsx';

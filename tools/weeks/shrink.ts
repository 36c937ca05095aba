import { type Played, type PlayOptions, play } from './play.ts';
import type { Step } from './steps/index.ts';

/** The same for histories that end in the same kind of fault at the same command. */
export const signatureOf = ({ fault, steps, story }: Played): string | undefined =>
  fault && `${fault.kind}, at ${steps.at(-1)?.kind}${/ {3}#( of .*)/.exec(story.at(-1) ?? '')?.[1] ?? ''}`;

/** Leaves out steps, and makes the others plainer, for as long as the fault stays. */
export async function shrink(failed: Played, options?: PlayOptions): Promise<Played> {
  let best = failed;
  const tried = new Set([JSON.stringify(failed.steps)]);
  const attempt = async (steps: Step[]) => {
    if (tried.has(JSON.stringify(steps))) return;
    tried.add(JSON.stringify(steps));
    const played = await play(() => steps, options);
    if (signatureOf(played) === signatureOf(failed)) best = played;
  };
  const without = (isDropped: (step: Step) => boolean) =>
    attempt(best.steps.filter((step) => step === best.steps.at(-1) || !isDropped(step)));

  // Most steps have nothing to do with the fault, and whole kinds of them go at once.
  const named = /\{(m\d+)/.exec(failed.fault?.detail ?? '')?.[1];
  await without(({ kind, id }) => kind.startsWith('save') && `m${id}` !== named);
  for (const kind of new Set(best.steps.map((step) => step.kind)))
    await without((step) => step.kind === kind);
  for (let length = Number.POSITIVE_INFINITY; best.steps.length < length; ) {
    length = best.steps.length;
    for (const one of best.steps.toReversed()) await without((step) => step === one);
  }
  for (const one of best.steps.filter(({ kind }) => kind === 'split' || kind === 'undo'))
    await attempt(best.steps.map((step) => (step === one ? { ...step, form: 0 } : step)));
  return best;
}

import { EventEmitter } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import type { Sandbox } from '@memfleet/sandbox';
import { createDemo, type Demo } from '@memfleet/sandbox/demo';
import { render } from 'ink-testing-library';
import { onTestFinished } from 'vitest';
import { App } from '../app.tsx';
import type { Choices } from '../choices.ts';
import { createEngine, type Engine } from '../engine/engine.ts';
import { WizardSession } from '../session.ts';
import { OnTerminal } from '../ui/layout.tsx';

export const KEYS = {
  enter: '\r',
  esc: '\u001b',
  down: '\u001b[B',
  right: '\u001b[C',
  home: '\u001b[H',
  end: '\u001b[F',
  tab: '\t',
  ctrlC: '\u0003',
  ctrlU: '\u0015',
};

interface DriveOptions {
  choices?: Choices;
  saved?: Choices;
  hasColor?: boolean;
}

const TURNS_TO_SETTLE = 6;

/** The wizard at 80×24 over the real planners, in this thread. */
export async function drive(sandbox: Sandbox, { choices = {}, saved, hasColor = false }: DriveOptions = {}) {
  const real = createEngine({ root: sandbox.repo, variables: sandbox.variables }, () => {});
  const pending = new Set<Promise<unknown>>();
  const engine = new Proxy(real, {
    get:
      (target, name: keyof Engine) =>
      (...args: never[]) => {
        const answer = (target[name] as (...given: never[]) => Promise<unknown>)(...args);
        const done: Promise<unknown> = answer.catch(() => {}).then(() => pending.delete(done));
        pending.add(done);
        return answer;
      },
  });
  const session = new WizardSession(engine, choices);
  const terminal = Object.assign(new EventEmitter(), { columns: 80, rows: 24 });
  const ink = render(
    <OnTerminal terminal={terminal} hasColor={hasColor}>
      <App session={session} saved={saved} />
    </OnTerminal>,
  );
  onTestFinished(ink.unmount);

  /** The frame once neither the engine nor React has anything left to do. */
  async function settled(): Promise<string> {
    for (let quiet = 0; quiet < TURNS_TO_SETTLE; ) {
      const frames = ink.frames.length;
      const wasBusy = (await Promise.all(pending)).length > 0;
      await setImmediate();
      quiet = wasBusy || ink.frames.length > frames ? 0 : quiet + 1;
    }
    return ink.lastFrame() ?? '';
  }
  async function press(...keys: string[]): Promise<string> {
    for (const key of keys) {
      ink.stdin.write(key);
      await settled();
    }
    return settled();
  }
  await settled();

  return {
    session,
    press,
    /** Presses Enter until that step shows. */
    async reach(step: string): Promise<string> {
      for (let presses = 0; presses < 7 && !ink.lastFrame()?.includes(`[${step}]`); presses++)
        await press(KEYS.enter);
      if (!ink.lastFrame()?.includes(`[${step}]`))
        throw new Error(`never reached ${step}:\n${ink.lastFrame()}`);
      return settled();
    },
    resize(columns: number, rows: number): Promise<string> {
      Object.assign(terminal, { columns, rows }).emit('resize');
      return settled();
    },
  };
}

export const smallDemo = (): Demo => createDemo({ memories: 60, personaChars: 12_000 });

import { wantsColor } from '@memfleet/views/outlet';
import { render } from 'ink';
import type { ReactNode } from 'react';
import { openFullScreen } from './terminal.ts';
import { OnTerminal } from './ui/layout.tsx';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Fills this process's terminal with a view. Gives the function that takes it away again. */
export function show(
  view: ReactNode,
  { quit, crash }: { quit(): void; crash(error: unknown): void },
): () => void {
  for (const signal of SIGNALS) process.on(signal, quit);
  process.stdin.on('end', quit).on('error', quit);
  const screen = openFullScreen(process.stdout);
  const ink = render(
    <OnTerminal terminal={process.stdout} hasColor={wantsColor(process.env)}>
      {view}
    </OnTerminal>,
    {
      stdout: screen.frames,
      // Makes Ink write each frame whole and at once.
      debug: true,
      exitOnCtrlC: false,
      patchConsole: false,
    },
  );
  ink.waitUntilExit().catch(crash);
  return () => {
    ink.unmount();
    screen.close();
    for (const signal of SIGNALS) process.off(signal, quit);
  };
}

// The hook that recalls memories. It runs before each prompt, so it is a small file of its own, and loads the model only when it must.

import { readFileSync, writeFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { clientArguments, recallFor } from '@memfleet/memory/recall-hook';

async function main(): Promise<void> {
  const additionalContext = await recallFor(JSON.parse(readFileSync(0, 'utf8')), {
    stateDir: process.argv.at(-1) as string,
    variables: process.env,
    clientArguments: clientArguments(),
    readableFrom: async (launch) => (await import('#recall-launch')).readableFrom(launch),
  });
  if (additionalContext)
    writeFileSync(
      1,
      JSON.stringify({ hookSpecificOutput: { hookEventName: 'UserPromptSubmit', additionalContext } }),
    );
}

// Node waits for its optimising compiler before it exits, which takes longer than that compiler saves here.
setFlagsFromString('--no-opt');
// A prompt goes on without memories rather than with an error.
main().catch(() => {});

import { type ApiRequest, type Reply, recorderVariables, startRecorder } from '@memfleet/report/probe';
import { type Sandbox, Tmux } from '@memfleet/sandbox';
import { variablesOf } from './cli.ts';
import { CLIENT, findProgram } from './programs.ts';

export const TMUX = findProgram('tmux');

export interface Conversation {
  /** From the sandbox's repo. */
  dir?: string;
  prompt?: string;
  replyTo(request: ApiRequest): Reply;
  /** Plays the user until the model's last reply. */
  meanwhile?(tmux: Tmux): Promise<void>;
}

/** One prompt in the client's own interface. Gives the last request of the main thread. */
export async function converse(
  sandbox: Sandbox,
  { dir = '.', prompt = 'Go on.', replyTo, meanwhile }: Conversation,
) {
  const recorder = await startRecorder((request) => (request.tools.length > 0 ? replyTo(request) : 'text'));
  const variables = { ...variablesOf(sandbox), ...recorderVariables(recorder.url) };
  sandbox.write({
    '~/.claude.json': {
      hasCompletedOnboarding: true,
      customApiKeyResponses: { approved: [recorderVariables('').ANTHROPIC_API_KEY?.slice(-20)] },
      projects: { [sandbox.repo]: { hasTrustDialogAccepted: true } },
    },
  });
  const tmux = new Tmux({ program: TMUX as string, cwd: sandbox.path(dir), variables });
  try {
    tmux.send(`'${CLIENT}' --permission-mode default '${prompt}'; echo closed=$?`, 'Enter');
    await meanwhile?.(tmux);
    await tmux.waitFor('Done.');
    tmux.send('/exit');
    await tmux.waitFor('/exit');
    tmux.send('Enter');
    await tmux.waitFor('closed=0');
    return recorder.requests.findLast(({ tools }) => tools.length > 0);
  } finally {
    tmux.close();
    recorder.close();
  }
}

/** A model that makes these calls, one after another. */
export function calling(...calls: Reply[]): () => Reply {
  return () => calls.shift() ?? 'text';
}

import type { ApiRequest, Reply, ToolCall } from '@memfleet/report/probe';
import type { Sandbox } from '@memfleet/sandbox';
import { succeed } from '../support/cli.ts';
import { act, play, type Start } from '../support/client.ts';

/** The client learns of the plugin in the first session in which the folder is trusted. */
export async function trustAndStart(sandbox: Sandbox, start: Start = {}): Promise<void> {
  sandbox.write({ '~/.claude.json': { projects: { [sandbox.repo]: { hasTrustDialogAccepted: true } } } });
  await act(sandbox, start, []);
}

export async function withPlugin(sandbox: Sandbox, start?: Start): Promise<Sandbox> {
  await succeed(sandbox, ['init', '--plugin', '--yes']);
  await trustAndStart(sandbox, start);
  return sandbox;
}

const TASK = 'You are the subagent.';

/** As `act`, but a subagent makes the calls. */
export async function actAsSubagent(
  sandbox: Sandbox,
  start: Start,
  calls: ToolCall[],
  type = 'general-purpose',
) {
  const remaining = [...calls];
  const isSubagents = ({ texts }: ApiRequest) => texts.some((text) => text.trim().endsWith(TASK));
  const spawn = { description: 'Save', prompt: TASK, subagent_type: type, run_in_background: false };
  const requests = await play(sandbox, start, (request): Reply => {
    if (isSubagents(request)) return remaining.shift() ?? 'text';
    return request.isOpening ? { name: 'Agent', input: spawn } : 'text';
  });
  const last = requests.findLast(isSubagents);
  return { results: last?.toolResults ?? [], text: last?.texts.join('\n') ?? '' };
}

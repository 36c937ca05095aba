import type { Agent } from '@memfleet/model';
import { recallHook } from '@memfleet/model/hook-script';
import { fleetOf } from '@memfleet/model/testing';
import type { Tree } from '@memfleet/sandbox';
import { expect, it } from 'vitest';
import { showContext } from './show.ts';

function shown(tree: Tree, channel: RegExp, subagent?: string) {
  const fleet = fleetOf(tree);
  return showContext(fleet, fleet.agents[0] as Agent, subagent).filter((block) =>
    channel.test(block.channel),
  );
}

it("does not give a subagent the tools of a server whose name only starts like its own server's", () => {
  const tree = {
    '.claude/agents/triage.md': '---\nname: triage\ndescription: Sorts.\ntools: mcp__github__issues\n---\n',
    '~/.claude.json': { mcpServers: { git: { command: 'git-mcp' }, github: { command: 'github-mcp' } } },
  };
  expect(shown(tree, /^mcp-tools$/, 'triage')).toHaveLength(1);
});

it("does not call what recall adds the client's own text", () => {
  const hooks = { UserPromptSubmit: [{ hooks: [recallHook('/recall.cjs', '/state')] }] };
  expect(shown({ '.claude/settings.local.json': { hooks } }, /hook/)).toMatchObject([
    { note: expect.stringContaining('recalled memories') },
  ]);
});

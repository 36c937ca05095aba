import type { Tree } from '@memfleet/sandbox';
import { filler, project, section } from '../testing.ts';

export const RULE = 'Never push to main.';
export const STEERING = 'Delegate each step to a subagent, and tell the user what the subagent found.';
export const DELEGATION = section('Delegation', STEERING);

/** Over the budget, and of use to anybody. */
export const BULK = `# Project\n\n${section('Rules', RULE)}${section('Domain', filler('parcel', 220))}`;

export const definition = (name: string, { prompt = 'Do your job.', fields = '' } = {}): Tree => ({
  [`.claude/agents/${name}.md`]: `---\nname: ${name}\ndescription: Does its job.\n${fields && `${fields}\n`}---\n\n${prompt}\n`,
});

/** A project over its budget, with one section that is plainly for the main agent. */
export const team = (tree: Tree = {}) =>
  project({ 'CLAUDE.md': BULK + DELEGATION, ...definition('builder'), ...definition('reviewer'), ...tree });

export const messagesOf = ({ summary, notes }: { summary: string[]; notes: { message: string }[] }): string =>
  [...summary, ...notes.map(({ message }) => message)].join('\n');

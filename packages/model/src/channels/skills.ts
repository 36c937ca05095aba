import { dirname } from 'node:path';
import { formatNumber } from '@memfleet/base/files';
import type { Block } from '../blocks/block.ts';
import type { ChannelDescriptor } from '../blocks/descriptor.ts';
import { isMain, mainThread } from '../blocks/thread.ts';
import type { AgentContext } from '../context/context.ts';
import type { Definition } from '../context/definitions.ts';
import { withPluginRoot } from '../plugins/plugin.ts';
import { callableSkills, descriptionCapOf, skillListingOf } from '../skills/listing.ts';

export const skillListing: ChannelDescriptor = {
  label: 'skill listing',
  holds: 'listing',
  arrivesAs: 'entry',
  entry: 'skill',
  paid: 'session',
  cached: true,
  inherited: true,
  isRecent: true,
  ofThread(context, { model }) {
    if (context.skills.length === 0) return [];
    const notes = {
      cut: `its description is cut at ${formatNumber(descriptionCapOf(context))} chars`,
      dropped: 'the listing has no room for its description',
    };
    return skillListingOf(context, model).entries.map(
      ({ skill: { path, name, plugin }, whole, line, loss }) => ({
        channel: 'skill-listing',
        path,
        name,
        plugin,
        text: whole,
        loaded: line,
        note: loss && notes[loss],
      }),
    );
  },
  reaches: (thread) => thread.hasTool('Skill'),
  capOf(_, context) {
    const { budget, needs } = skillListingOf(context, mainThread(context).model);
    return { limit: budget, unit: 'chars', used: needs() };
  },
};

export const preloadedSkill: ChannelDescriptor = {
  label: 'preloaded skill',
  holds: 'prompt',
  arrivesAs: 'skill',
  paid: 'spawn',
  cached: false,
  inherited: false,
  isRecent: true,
  ofDefinition: (context, definition) =>
    definition.preloads.map((name) => preloaded(context, definition, name)),
  reaches: (thread) => !isMain(thread),
};

/** Shell commands and variables in a skill, which the client replaces with their output or value. */
const FILLED_IN = /(?:^|\s)!`[^`]+`|```!|\$\{CLAUDE_\w+\}/;

function preloaded(context: AgentContext, definition: Definition, name: string): Block {
  const { own, builtIn } = callableSkills(context);
  const skill =
    own.find((one) => one.name === name) ??
    own.find((one) => one.name === `${definition.plugin?.name}:${name}`) ??
    own.find((one) => one.alias === name || one.name.endsWith(`:${name}`));
  const block = { channel: 'preloaded-skill', path: definition.path, name, text: undefined } as const;
  if (!skill) {
    return builtIn.some((one) => one.name === name)
      ? { ...block, loaded: undefined, note: `"${name}" is one of the client's own skills` }
      : { ...block, loaded: '', note: `no skill that the model may call is named "${name}"` };
  }
  const text = withPluginRoot(skill.body, skill.plugin)
    .replace(/\$\{CLAUDE_SKILL_DIR\}/g, () => dirname(skill.path))
    .replace(/\$\{CLAUDE_PROJECT_DIR\}/g, () => context.agent.dir)
    .replace(/\$ARGUMENTS(?!\[)/g, '')
    .trim();
  const varies = FILLED_IN.test(text);
  const note = varies ? 'it is sized before the client fills in its commands and variables' : undefined;
  return { ...block, path: skill.path, plugin: skill.plugin, text, loaded: text, varies, note };
}

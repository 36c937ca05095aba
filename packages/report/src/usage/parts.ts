import { join } from 'node:path';
import { groupBy, recordOf, scalarText, textsOf } from '@memfleet/base/files';
import { chaptersOf } from '@memfleet/base/markdown';
import { type Block, CHANNELS, type Channel, HOOK_CHANNELS } from '@memfleet/model';
import { BUILT_IN_SKILLS, type Size, sizeOf, sizeOfChars } from '@memfleet/model/claude-code';
import { serverOfTool } from '@memfleet/model/transcripts';
import { splitBrief } from '@memfleet/slim';
import type { Origin } from './bill.ts';

/** A piece of context that a thread carries in each request. */
export interface ContextPart extends Origin {
  chars: number;
  size: Size;
  /** The same for each version of one text. */
  key: string;
}

const MOST_REMEMBERED = 200;

/** Most threads get identical texts, so each text is split only once. */
const remembered = new Map<string, { text: string; parts: ContextPart[] }>();
function once(key: string, text: string, split: () => ContextPart[]): ContextPart[] {
  const id = `${key} ${text.length}`;
  if (remembered.get(id)?.text !== text) {
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    remembered.set(id, { text, parts: split() });
  }
  return remembered.get(id)?.parts ?? [];
}

/** Pass a length as `text` if the text itself is not known. */
const part = (
  channel: Channel,
  path: string | null,
  section: string | null,
  text: string | number,
): ContextPart => ({
  channel,
  path,
  section,
  key: `${channel}\0${path}\0${section}`,
  ...(typeof text === 'string'
    ? { chars: text.length, size: sizeOf(text) }
    : { chars: text, size: sizeOfChars(text) }),
});

/** A memory index is not split by heading, since the bill would then show memory text as section names. */
const partsOfFile = (channel: Channel, path: string, text: string): ContextPart[] =>
  CHANNELS[channel].holds === 'index'
    ? [part(channel, path, null, text)]
    : once(`${channel} ${path}`, text, () =>
        chaptersOf(text).map(({ title, text: own }) => part(channel, path, title || null, own)),
      );

/** A brief's copy of a section counts as that section. */
function partsOfDefinition(path: string, prompt: string, root: string): ContextPart[] {
  const { own, copies } = splitBrief(prompt);
  return [
    part('agent-prompt', path, null, own),
    ...copies.flatMap(({ file, text }) =>
      partsOfFile(channelOfFile(join(root, file)), join(root, file), text),
    ),
  ];
}

/** Turns the model's blocks into the parts that a transcript would show for them. */
export const partsOfBlocks = (blocks: Block[], root: string): ContextPart[] =>
  blocks.flatMap(({ channel, path, loaded, size, name, hook }) => {
    const { arrivesAs, holds } = CHANNELS[channel];
    if (loaded && arrivesAs === 'file') return partsOfFile(channel, path, loaded);
    if (loaded && channel === 'agent-prompt') return partsOfDefinition(path, loaded, root);
    const text = loaded ?? size;
    const isFromFile = (holds === 'prompt' || holds === 'index') && !name;
    return text ? part(channel, isFromFile ? path : null, name ?? hook?.command ?? null, text) : [];
  });

function channelOfFile(path: string, type?: unknown): Channel {
  if (type === 'AutoMem') return 'auto-memory';
  if (/[/\\](?:CLAUDE(?:\.local)?|AGENTS)\.md$/.test(path)) return 'claude-md';
  return /\.claude[/\\]rules[/\\]/.test(path) ? 'rule' : 'import';
}

const entriesOf = (channel: Channel, lines: string[], builtIn: string[]): ContextPart[] =>
  lines.flatMap((line) => {
    const name = /^- (.+?)(?: \(\S+\))?(?:: |$)/.exec(line)?.[1];
    return name === undefined || builtIn.includes(name) ? [] : part(channel, null, name, line);
  });

/** The user's text in one of a transcript's attachments. `toRepoPath` maps a worktree's file to its path in the repo. */
export function partsOfAttachment(
  attachment: Record<string, unknown>,
  toRepoPath: (path: string) => string,
): ContextPart[] {
  const { content } = attachment;
  switch (attachment.type) {
    case 'instructions':
    case 'nested_memory':
      return [attachment.files ?? content]
        .flat()
        .map(recordOf)
        .flatMap((file) => {
          const path = toRepoPath(scalarText(file.path));
          return partsOfFile(channelOfFile(path, file.type), path, scalarText(file.content));
        });
    case 'session_context':
      return [part('git-snapshot', null, null, scalarText(recordOf(attachment.context).gitStatus))];
    case 'skill_listing':
      return once('skills', scalarText(content), () =>
        entriesOf(
          'skill-listing',
          scalarText(content).split('\n'),
          BUILT_IN_SKILLS.map(({ name }) => name),
        ),
      );
    case 'agent_listing_delta':
      return entriesOf('subagent-listing', textsOf(attachment.addedLines), textsOf(attachment.builtInTypes));
    case 'output_style_instructions': {
      const { name, prompt } = recordOf(attachment.style);
      return [part('output-style', null, scalarText(name), scalarText(prompt))];
    }
    case 'mcp_instructions_delta':
      return textsOf(attachment.addedBlocks).map((text, index) =>
        part('mcp-instructions', null, textsOf(attachment.addedNames)[index] ?? null, text),
      );
    case 'deferred_tools_delta':
      return [...groupBy(textsOf(attachment.addedNames), serverOfTool)].flatMap(([server, names]) =>
        server ? part('mcp-tools', null, server, names.join('\n')) : [],
      );
    case 'hook_success':
    case 'hook_additional_context': {
      const channel = Object.entries(HOOK_CHANNELS).find(([event]) => event === attachment.hookEvent)?.[1];
      return channel
        ? [part(channel, null, scalarText(attachment.command) || null, textsOf(content).join('\n'))]
        : [];
    }
    default:
      return [];
  }
}

/**
 * The user's text within a system prompt. The transcript does not name its file, so that is taken from today's
 * `blocks`.
 */
export function partsOfPrompt(
  { systemPrompt }: Record<string, unknown>,
  blocks: Block[],
  root: string,
): ContextPart[] {
  const texts = textsOf(systemPrompt);
  const pathOf = (channel: Channel) => blocks.find((block) => block.channel === channel)?.path ?? null;
  const ofScript = blocks.filter(
    ({ channel, loaded }) =>
      channel === 'system-prompt' && loaded && texts.some((text) => text.includes(loaded.slice(0, 300))),
  );
  const [whole = ''] = texts;
  // The last such heading, since the definition's own prompt may have one too.
  const memoryAt = whole.includes('\n## MEMORY.md\n') ? whole.lastIndexOf('# Persistent Agent Memory\n') : -1;
  const [prompt, memory] = memoryAt === -1 ? [whole, ''] : [whole.slice(0, memoryAt), whole.slice(memoryAt)];
  const [instructions = '', index = ''] = memory.split('\n## MEMORY.md\n');
  const [definition, store] = [pathOf('agent-prompt'), pathOf('agent-memory')];
  return [
    ...partsOfBlocks(ofScript, root),
    ...once(`prompt ${definition} ${store}`, whole, () => [
      ...(definition ? partsOfDefinition(definition, prompt, root) : []),
      part('memory-instructions', definition, null, instructions),
      ...(store ? [part('agent-memory', store, null, index)] : []),
    ]),
  ];
}

/** The MCP tools that a request defines up front. */
export const partsOfTools = (tools: unknown[]): ContextPart[] =>
  [...groupBy(tools.map(recordOf), ({ name }) => serverOfTool(scalarText(name)))].flatMap(([server, own]) =>
    server ? part('mcp-tools', null, server, JSON.stringify(own.map(({ schema }) => schema))) : [],
  );

export const partOfSkill = (name: string, text: string): ContextPart =>
  part('preloaded-skill', null, name, text);

import type { Block } from '@memfleet/model';
import { BUILT_IN_SKILLS, BUILT_IN_SUBAGENTS } from '@memfleet/model/claude-code';
import { type McpText, mcpKey } from '@memfleet/model/transcripts';
import { comparable, listingIn } from './arrived.ts';
import { type Checked, check, unexpected } from './check.ts';
import type { ApiRequest } from './client/request.ts';

const NAME_OF_LINE = /^- (.+?)(?: \(\S+\))?(?:: |$)/;

export function checkEntry(block: Block, request: ApiRequest): Checked {
  const listing = comparable(listingIn(request, block.channel));
  const { name, loaded = '' } = block;
  // The client drops an alias that is also a built-in command. The model has no full list of those, so both forms pass.
  const withoutAlias = `- ${name}${loaded.slice(`- ${name}`.length).replace(/^ \(\S+\)/, '')}`;
  const found = [loaded, withoutAlias].find((line) => listing.includes(`\n${comparable(line)}\n`));
  if (found) return { ...check(block, loaded), arrived: found };
  return check(block, listing.split('\n').find((line) => NAME_OF_LINE.exec(line)?.[1] === name) ?? '');
}

/** Entries that are neither the client's own nor in the model. */
export function strayEntries(blocks: Block[], request: ApiRequest, path: string): Checked[] {
  const builtIn = {
    'skill-listing': BUILT_IN_SKILLS.map(({ name }) => name),
    'subagent-listing': BUILT_IN_SUBAGENTS,
  };
  return (['skill-listing', 'subagent-listing'] as const).flatMap((channel) => {
    const own = blocks.filter((block) => block.channel === channel);
    const known = new Set([...builtIn[channel], ...own.map(({ name }) => name)]);
    // A description may have lines of its own, blank ones too.
    const rest = own.reduce(
      (text, { loaded = '' }) => text.replace(`\n${comparable(loaded)}\n`, '\n'),
      comparable(listingIn(request, channel)),
    );
    return (rest.split('\n\n')[0] ?? '').split('\n').flatMap((line) => {
      const name = NAME_OF_LINE.exec(line)?.[1];
      return name === undefined || known.has(name) ? [] : unexpected(channel, path, line, name);
    });
  });
}

/** A server may say something else each day, so its text is measured, and never a mismatch. */
export function measureServer(
  block: Block,
  { texts, toolTexts }: ApiRequest,
  servers: Map<string, McpText> | undefined,
): Checked | undefined {
  const key = mcpKey(block.name ?? '');
  const server = servers?.get(key);
  if (!server) return undefined;
  const has = (part: string) => texts.some((text) => `${text}\n`.includes(`\n${part}\n`));
  const parts =
    block.channel === 'mcp-instructions'
      ? [server.instructions].filter(has)
      : server.tools.flatMap(
          ({ name }) => toolTexts.find((tool) => tool.startsWith(`{"name":"${name}"`)) ?? [name].filter(has),
        );
  return check({ ...block, loaded: undefined }, parts.join('\n'));
}

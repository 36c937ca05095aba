import { join } from 'node:path';
import { lineAt, readText, sha256 } from '@memfleet/base/files';
import { findSecretsInEach } from '@memfleet/base/secrets';
import { notesIn } from '@memfleet/memory';
import type { Agent, Block, Fleet } from '@memfleet/model';
import { type AgentContext, definitionBlocks, hookBlocks } from '@memfleet/model';
import type { Problem, Rule } from '../rule.ts';
import { locationOfText, textBlocksOf } from '../shared/blocks.ts';
import { pointersOf } from '../shared/pointers.ts';
import { storesInUse } from '../shared/stores.ts';

/** In two halves, so that no scanner takes this file for a leak. */
const SAMPLE_TOKEN = ['ghp', 'wWPw5k4aXcaT4fNP0UcnZwJUVFk6LO0pINUx'].join('_');
const LOCAL_SERVICE = /@(?:localhost|127\.0\.0\.1|[\w-]+(?=[:/]|$)|(?:[\w.-]+\.)?example\.\w+)(?![\w.-])/;

interface Exposed {
  text: string;
  agents: Agent[];
  /** Undefined for a file that the model reads on demand. */
  block?: Block;
  file: string;
}

export const secret: Rule = {
  id: 'secret',
  summary: 'A credential is in text that reaches the model.',
  explanation:
    'The client filters nothing, so it goes to the API and into transcripts. memfleet looks for credentials in all that loads, in the files that pointers name and in memory files, and never prints the value. An error, or info for the password of a service on a local or example host.',
  check(contexts, fleet) {
    const exposed = exposedTexts(contexts, fleet);
    const found = findSecretsInEach(exposed.map(({ text }) => text));
    return exposed.flatMap(({ text, agents, block, file }, index) =>
      (found[index] ?? []).map(({ kind, value, offset }): Problem => {
        const [firstLine = ''] = value.split(/\r?\n/);
        const word = /\S*/y;
        word.lastIndex = offset;
        return {
          ...(block ? locationOfText(fleet, block, firstLine) : { file, line: lineAt(text, offset) }),
          agents,
          // The hash is kept short, so that a committed baseline cannot be used to confirm a guess at the value.
          subject: `${kind} ${sha256(value).slice(0, 3)}`,
          severity: LOCAL_SERVICE.test(word.exec(text)?.[0] ?? '') ? 'info' : 'error',
          message: `A credential (${kind}) ${block ? 'is sent to the model as it stands here' : 'reaches the model once it reads this file'}.`,
          fix: 'Revoke it, and name the variable or vault entry that holds the new one.',
          size: Number(Boolean(block)),
        };
      }),
    );
  },
  examples: () => ({
    bad: { 'CLAUDE.md': `Push with the token ${SAMPLE_TOKEN}.\n` },
    good: { 'CLAUDE.md': 'Push with the token in $GITHUB_TOKEN.\n' },
  }),
};

/** Each text once, however many agents get it. */
function exposedTexts(contexts: AgentContext[], { files }: Fleet): Exposed[] {
  const [blocks, wholeFiles] = [new Map<string, Exposed>(), new Map<string, Exposed>()];
  const add = (all: typeof blocks, key: string, agents: Agent[], make: () => Omit<Exposed, 'agents'>) => {
    const known = all.get(key);
    if (known) known.agents.push(...agents);
    else all.set(key, Object.assign(make(), { agents: [...agents] }));
  };
  const addFile = (file: string, agents: Agent[]) =>
    add(wholeFiles, file, agents, () => ({ file, text: readText(files, file) ?? '' }));

  for (const context of contexts) {
    const { agent, definitions } = context;
    const ofSubagents = [
      ...definitions.flatMap((definition) => definitionBlocks(context, definition)),
      ...hookBlocks(context, 'SubagentStart'),
    ];
    for (const block of [...textBlocksOf(context), ...ofSubagents]) {
      const { channel, path, hook, loaded } = block;
      if (loaded)
        add(blocks, hook ? `${agent.dir} ${path} ${hook.command}` : `${channel} ${path}`, [agent], () => ({
          file: path,
          block,
          text: loaded,
        }));
    }
    for (const { path } of pointersOf(context)) addFile(path, [agent]);
  }
  for (const { dir, agents } of storesInUse(contexts))
    for (const name of notesIn(files, dir)) addFile(join(dir, name), agents);
  return [...blocks.values(), ...wholeFiles.values()];
}

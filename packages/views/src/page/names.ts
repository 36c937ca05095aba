import { groupBy, isInside, memoize, unique } from '@memfleet/base/files';
import { projectDirOf } from '@memfleet/base/git';
import { chaptersOf } from '@memfleet/base/markdown';
import {
  type Agent,
  CHANNELS,
  type Channel,
  contextOf,
  type Fleet,
  FORK,
  readDocument,
  showPath,
} from '@memfleet/model';
import { BUILT_IN_SUBAGENTS } from '@memfleet/model/claude-code';
import { mcpKey } from '@memfleet/model/transcripts';
import type { Origin, Report, Usage } from '@memfleet/report';
import { whyNotCommitted } from '@memfleet/slim';
import { type Privacy, privacyIn } from './privacy.ts';

const PATH_OUTSIDE = /(?<=^|[\s"'`(=])(?:~[/\\]|[A-Z]:[/\\]|\/[^\s"'`/]+\/)[^\s"'`]*[^\s"'`.,:;)]/g;

/**
 * Every name from the user's files reaches the page through here. A name shows only if a public file (committed, and
 * not memory) has it today, since transcripts also hold names from deleted files. The others get a number.
 */
export class Names {
  readonly #fleet: Fleet;
  readonly #privacyOf: (path: string) => Privacy;
  readonly #numbers = memoize((_kind: string) => new Map<string, number>());
  /** The files that declare each skill, subagent and server, by `entryKey`. */
  readonly #declared: Map<string, { path: string }[]>;
  /** The private terms, each with what replaces it in a sentence. */
  readonly #hidden = new Map<string, () => string>();
  readonly showsAll: boolean;

  constructor(fleet: Fleet, { agents, signs }: Report, usage: Usage, showsAll: boolean) {
    const contexts = fleet.agents.map((agent) => contextOf(fleet, agent));
    const blocks = agents.flatMap((agent) => agent.blocks);
    const definitions = contexts.flatMap((context) => context.definitions);
    const paths = unique([
      ...[...blocks, ...definitions].flatMap(({ path }) => path),
      ...blocks.flatMap(({ prints }) => prints ?? []),
      ...usage.agents.flatMap(({ estimated }) => estimated.blocks.flatMap(({ path }) => path ?? [])),
      ...(signs?.files ?? []),
      ...contexts.map(({ memory }) => memory.dir),
      projectDirOf(fleet.files, fleet.root),
    ]).filter((path) => path && path !== fleet.root);
    this.showsAll = showsAll;
    this.#fleet = fleet;
    this.#privacyOf = showsAll ? () => undefined : privacyIn(fleet, paths);
    this.#declared = groupBy(
      [
        ...blocks,
        ...definitions.map(({ name, path }) => ({ channel: 'subagent-listing' as const, name, path })),
      ],
      ({ channel, name }) => entryKey(channel, name ?? ''),
    );

    const types = [
      ...agents.flatMap(({ subagents }) => subagents),
      ...usage.agents.flatMap(({ measured }) => measured.subagents),
    ].map(({ type }) => type);
    for (const path of paths.filter((one) => !this.isPublic(one)))
      for (const term of [path, showPath(fleet, path)]) this.#hidden.set(term, () => this.file(path));
    for (const type of unique([...definitions.map(({ name }) => name), ...types]))
      if (this.subagent(type) !== type) this.#hidden.set(type, () => this.subagent(type));
    // A server may well be called "memory", so it is hidden only in the form that `slim --drop` takes.
    for (const { channel, name } of blocks)
      if (name && CHANNELS[channel].holds === 'mcp' && this.#entry(channel, name) !== name)
        this.#hidden.set(`mcp:${mcpKey(name)}`, () => this.#entry(channel, name));
    for (const { name } of fleet.agents.filter((agent) => !this.#isPublicAgent(agent)))
      this.#hidden.set(name, () => this.#numbered('private agent', name));
    // Such a name comes from someone's own settings, and may hold a cloud account or a gateway.
    for (const model of usage.bill?.unpricedModels ?? [])
      this.#hidden.set(model, () => this.#numbered('private model', model));
  }

  isPublic(path: string): boolean {
    return !this.#privacyOf(path);
  }

  file(path: string): string {
    const privacy = this.#privacyOf(path);
    return privacy ? this.#numbered(`${privacy} file`, path) : showPath(this.#fleet, path);
  }

  agent(name: string | null): string {
    if (name === null) return 'not told apart';
    const agent = this.#fleet.agents.find((one) => one.name === name);
    return agent && this.#isPublicAgent(agent) ? name : this.#numbered('private agent', name);
  }

  subagent(type: string): string {
    return [...BUILT_IN_SUBAGENTS, FORK].includes(type) ? type : this.#entry('subagent-listing', type);
  }

  /** One piece of context, and where it is from. */
  piece({ channel, path, section }: Origin): { name: string; detail: string } {
    const { label, holds, arrivesAs, sourceLabel } = CHANNELS[channel];
    if (channel === 'memory-instructions')
      return {
        name: "Claude Code's instructions on keeping a memory",
        detail: `added by "memory:"${path ? ` in ${this.file(path)}` : ''}`,
      };
    if (holds === 'index' && !this.showsAll) return { name: 'the memory index', detail: label };
    if (sourceLabel) return { name: sourceLabel, detail: label };
    if (section && ['entry', 'skill', 'server'].includes(arrivesAs))
      return {
        name: channel === 'subagent-listing' ? this.subagent(section) : this.#entry(channel, section),
        detail: label,
      };
    // A hook's command is hidden, since it may contain the text that it prints.
    if (!path)
      return {
        name: (this.showsAll && section) || label,
        detail: holds === 'hook-output' ? 'hook output' : '',
      };
    if (!section) return { name: this.file(path), detail: label };
    if (!this.isPublic(path)) return { name: 'a section', detail: this.file(path) };
    const isThere = this.showsAll || this.#headingsOf(path).has(section);
    return { name: isThere ? section : 'a section that has gone', detail: this.file(path) };
  }

  /** Whether the flags of a command name nothing private, as they are or as a shell reads them. */
  canShow(command: string): boolean {
    const flags = / --.*/s.exec(command)?.[0] ?? '';
    return [flags, flags.replace(/\\(.)/g, '$1')].every((text) => this.within(text) === text);
  }

  /** Hides the private names in a sentence that another package wrote. */
  within(text: string): string {
    if (this.showsAll) return text;
    const terms = [...this.#hidden.keys()]
      .filter((term) => text.includes(term))
      .sort((a, b) => b.length - a.length);
    const anyTerm = terms.map((term) => term.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')).join('|') || '(?!)';
    return text
      .replace(
        new RegExp(`(?<![\\p{L}\\p{N}_-])(?:${anyTerm})(?![\\p{L}\\p{N}_-])`, 'gu'),
        (term) => this.#hidden.get(term)?.() ?? '',
      )
      .replace(PATH_OUTSIDE, 'a private path');
  }

  #entry(channel: Channel, name: string): string {
    const key = entryKey(channel, name);
    const isPublic =
      this.showsAll || this.#declared.get(key)?.some(({ path }) => path && this.isPublic(path));
    return isPublic ? name : this.#numbered(`private ${nounOf(channel)}`, key);
  }

  #isPublicAgent({ isRoot, listedAs, dir, role }: Agent): boolean {
    const { root, configFile } = this.#fleet;
    if (this.showsAll || isRoot) return true;
    if (listedAs && configFile) return this.isPublic(configFile);
    if (role && this.subagent(role) !== role) return false;
    return dir === root || (isInside(root, dir) && !whyNotCommitted(this.#fleet, dir));
  }

  readonly #headingsOf = memoize(
    (path: string) =>
      new Set(chaptersOf(readDocument(this.#fleet, path)?.visible ?? '').map(({ title }) => title)),
  );

  #numbered(kind: string, key: string): string {
    const numbers = this.#numbers(kind);
    if (!numbers.has(key)) numbers.set(key, numbers.size + 1);
    return `${kind} ${numbers.get(key)}`;
  }
}

function nounOf(channel: Channel): string {
  const { entry, arrivesAs } = CHANNELS[channel];
  return arrivesAs === 'entry' && entry ? entry : arrivesAs;
}

/** In the names of its tools, a server's name has `_` for its punctuation. */
const entryKey = (channel: Channel, name: string) =>
  `${nounOf(channel)} ${CHANNELS[channel].holds === 'mcp' ? mcpKey(name) : name}`;

import { isAbsolute } from 'node:path';
import { textsOf } from '@memfleet/base/files';
import type { ClientView, ListedSkill } from './view.ts';

export interface ToolCall {
  name: string;
  input: object;
}

export type SkillEntry = Pick<ListedSkill, 'name' | 'description'>;

/** One run of a client on a scratch copy of the user's files. Paths are the originals, and `copyOf` gives their copies. */
export interface Scene {
  /** The recorder's address. */
  url: string;
  prompt: string;
  view: ClientView;
  home: string;
  gitRoot: string | undefined;
  /** For a worktree, the checkout that it was made from. */
  mainCheckout: string;
  variables: Readonly<Record<string, string | undefined>>;
  copyOf(path: string): string;
  textOfCopy(path: string): string | undefined;
}

/** How to run a client against the recorder, and how to read what it sends. */
export interface Recording {
  /** The release that the model was checked against. `executable`, relative to node_modules, is set if `.bin` lacks it. */
  npm: { name: string; version: string; executable?: string };
  program: string;
  /** Environment variables that name the client's directories. They are pointed into the copy. */
  dirVariables: string[];
  /** Variables that are passed on as they are. */
  keptVariables: string[];
  /** An administrator's files, which outrank ours and so could redirect a request or start a program. */
  policyFiles: string[];
  /** Outside git the client would search up to the real disk's root, so the top of the copy is made a git root. */
  needsGitRoot?: boolean;
  /** Picks the keys of a config that decide what loads. No other key reaches the copy. */
  keep(data: Record<string, unknown>, scene: Scene): object;
  /** How to start the client. `configs` has extra keys by file, which are merged over what `keep` gives. */
  start(scene: Scene): {
    args: string[];
    variables?: Record<string, string>;
    configs?: Record<string, object>;
  };
  /** Matches the URL of a request to the model. */
  route: RegExp;
  /** The server-sent events of a reply that calls a tool. */
  eventsOf(call: ToolCall): (object | string)[];
  spawn(subagent: string, task: string): ToolCall;
  /** The skills that a request lists, without the client's own. */
  skillsIn(request: string): SkillEntry[];
}

export const DUMMY_KEY = 'memfleet-dummy-key';

/** The names in a setting that cannot lead out of the copy. */
export const plainNames = (value: unknown): string[] | undefined =>
  value === undefined
    ? undefined
    : textsOf(value).filter((name) => !isAbsolute(name) && !name.includes('..'));

export const CHAT_COMPLETIONS: Pick<Recording, 'route' | 'eventsOf'> = {
  route: /\/chat\/completions$/,
  eventsOf({ name, input }) {
    const chunk = (delta: object, reason: string | null) => ({
      id: 'reply',
      object: 'chat.completion.chunk',
      created: 1,
      model: 'model',
      choices: [{ index: 0, delta, finish_reason: reason }],
    });
    const call = {
      index: 0,
      id: 'call',
      type: 'function',
      function: { name, arguments: JSON.stringify(input) },
    };
    return [chunk({ role: 'assistant', tool_calls: [call] }, null), chunk({}, 'tool_calls'), '[DONE]'];
  },
};

const XML_SKILL =
  /<skill>\s*<name>(.*)<\/name>\s*<description>([\s\S]*?)<\/description>\s*<location>(.*)<\/location>/g;

export const xmlSkillsIn = (request: string, builtIn: RegExp): SkillEntry[] =>
  [...request.matchAll(XML_SKILL)].flatMap(([, name = '', description = '', location = '']) =>
    builtIn.test(location) ? [] : { name, description },
  );

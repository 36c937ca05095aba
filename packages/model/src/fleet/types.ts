import type { FileView } from '@memfleet/base/files';
import type { Client } from '../claude-code/index.ts';
import type { Environment } from '../environment.ts';
import type { AgentConfig, Config, LaunchConfig } from './config-types.ts';

/** A way of starting the client. */
export interface Agent {
  name: string;
  /** The launch dir. */
  dir: string;
  configDir: string;
  /** What is passed to `--agent`. */
  role?: string;
  /** What is passed to `--settings`, once that file exists. */
  settingsFile?: string;
  /** Started with `--bare`. */
  bare?: boolean;
  /** What a script gives it at the start, with absolute paths. */
  launch?: LaunchConfig;
  /** The start of the text that its script adds to the system prompt. Its past sessions are recognised by this. */
  promptStart?: string;
  /** Plain `claude`, started in the fleet's root. */
  isRoot: boolean;
  /** Why it counts as an agent. */
  reason: string;
  /** Its directory is laid out like a config dir, and only the user knows whether it is used as one. */
  mayBeConfigDir?: boolean;
  /** Its entry in the config, if it has one. */
  listedAs?: AgentConfig;
}

/** The repo, its config and the machine: a fleet before its agents have been found. */
export interface Workspace {
  root: string;
  files: FileView;
  environment: Environment;
  config: Config;
  configFile: string | undefined;
  client: Client;
}

export interface Fleet extends Workspace {
  /** The root agent comes first. */
  agents: Agent[];
  /** The agents that a command is narrowed to. The others still matter where they use the same files or store. */
  selected: Agent[];
  /** Directories with a CLAUDE.md that are not agents. */
  passedOver: { dir: string; reason: string }[];
}

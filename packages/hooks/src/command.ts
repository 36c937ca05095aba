import { SCRIPT_NAME } from './script.ts';

/** The client sets these for every hook, so a command needs no path that is particular to one machine. */
export type BaseVariable = 'CLAUDE_PROJECT_DIR' | 'CLAUDE_CONFIG_DIR';

export interface GeneratedCommand {
  base: BaseVariable;
  /** The script's directory, below `base`. It holds nothing that a shell would interpret. */
  subdir: string;
  group: string;
  part: number;
}

const COMMAND =
  /^node "\$(CLAUDE_PROJECT_DIR|CLAUDE_CONFIG_DIR)\/([^"$`\\]*memfleet[^"$`\\]*)\/hook\.mjs" ([a-z-]+) (\d+)$/;

export const formatCommand = ({ base, subdir, group, part }: GeneratedCommand): string =>
  `node "$${base}/${subdir}/${SCRIPT_NAME}" ${group} ${part}`;

export function parseCommand(command: string): GeneratedCommand | undefined {
  const [, base, subdir, group, part] = COMMAND.exec(command) ?? [];
  return subdir && group ? { base: base as BaseVariable, subdir, group, part: Number(part) } : undefined;
}

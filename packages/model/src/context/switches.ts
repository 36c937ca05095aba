import {
  memoize,
  memoizeWeakly,
  readJsonObject,
  recordOf,
  scalarText,
  unlessUnreadable,
} from '@memfleet/base/files';
import { switchValue } from '../claude-code/index.ts';
import type { Agent, Workspace } from '../fleet/types.ts';
import { clientStateFile } from './client-state.ts';
import type { Settings } from './settings.ts';

const NO_MEMORY = 'CLAUDE_CODE_DISABLE_AUTO_MEMORY';
const NO_INSTRUCTIONS = 'CLAUDE_CODE_DISABLE_CLAUDE_MDS';
/** These take away instructions and memory alike. A project's settings cannot set them. */
const MODES = ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'];
export const SWITCH_VARIABLES = [NO_MEMORY, NO_INSTRUCTIONS, ...MODES];

/** A variable or a setting that keeps memory or instructions from loading. */
interface OffSwitch {
  name: string;
  because: string;
  /** Undefined for the environment. */
  file: string | undefined;
  line?: number;
}

/** The client's state file can be megabytes, and seldom sets a variable. So it is searched before it is parsed. */
const variablesInState = memoizeWeakly((files: Workspace['files']) =>
  memoize((path: string) => {
    const bytes = unlessUnreadable(() => files.read(path));
    const mayHaveOne =
      bytes && Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes('"CLAUDE_CODE_');
    return mayHaveOne ? recordOf(readJsonObject(files, path).env) : {};
  }),
);

export interface Switches {
  memory: OffSwitch[];
  /** These also switch off the auto-memory index, but not a subagent's own index. */
  instructions: OffSwitch[];
}

export function switchesOf(workspace: Workspace, agent: Agent, settings: Settings): Switches {
  const stateFile = clientStateFile(workspace, agent);
  const variable = (name: string) => {
    const file = settings.files.find(
      ({ data, scope }) =>
        data.env?.[name] !== undefined && !(MODES.includes(name) && /project|local/.test(scope)),
    );
    const [value, path] =
      [
        [file?.data.env?.[name], file?.path],
        [variablesInState(workspace.files)(stateFile)[name], stateFile],
        [agent.launch?.env?.[name], workspace.configFile],
        [workspace.environment.variables[name], undefined],
      ].find(([given]) => given !== undefined) ?? [];
    const isSet = switchValue(scalarText(value));
    const found: OffSwitch[] = isSet
      ? [
          {
            name,
            because: `${name} is set`,
            file: path as string | undefined,
            line: file?.lineOf(['env', name]),
          },
        ]
      : [];
    return { isSet, found };
  };
  const modes = MODES.flatMap((name) => variable(name).found);
  const noMemory = variable(NO_MEMORY);
  const enabled = settings.value('autoMemoryEnabled');
  // CLAUDE_CODE_DISABLE_AUTO_MEMORY=0 overrides the setting.
  const bySetting: OffSwitch[] =
    enabled?.value === false && noMemory.isSet !== false
      ? [
          {
            name: 'autoMemoryEnabled',
            because: 'autoMemoryEnabled is false',
            file: enabled.file.path,
            get line() {
              return enabled.file.lineOf(['autoMemoryEnabled']);
            },
          },
        ]
      : [];
  return {
    memory: [...modes, ...noMemory.found, ...bySetting],
    instructions: [...modes, ...variable(NO_INSTRUCTIONS).found],
  };
}

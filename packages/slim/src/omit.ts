import {
  isInside,
  lineEndingOf,
  listOf,
  MemfleetError,
  readExactText,
  unique,
  uniqueBy,
} from '@memfleet/files';
import { bodyStart } from '@memfleet/markdown';
import { contextOf, type Fleet } from '@memfleet/model';
import type { Draft } from '@memfleet/plan';

const KEY = 'omitClaudeMd';

/** Sets `omitClaudeMd` in the definitions of these subagents. */
export function omitInstructions(draft: Draft, fleet: Fleet, names: string[]): void {
  const all = uniqueBy(
    fleet.selected.flatMap((agent) => contextOf(fleet, agent).definitions.filter(({ plugin }) => !plugin)),
    ({ path }) => path,
  );
  for (const name of names) {
    const definitions = all.filter((definition) => definition.name === name);
    const refuse = (cause: string, nextStep: string, file?: string) =>
      new MemfleetError(cause, { code: 'usage', nextStep, file });
    if (definitions.length === 0)
      throw new MemfleetError(`no subagent is defined with the name "${name}"`, {
        code: 'unknown-name',
        nextStep:
          all.length > 0
            ? `Choose from ${listOf(unique(all.map((one) => one.name)), 20)}.`
            : 'Leave out --omit.',
      });
    if (!fleet.client.omitClaudeMd)
      throw refuse(
        `Claude Code ${fleet.client.version} does not know ${KEY}`,
        'Leave out --omit, or raise clientVersion in the config.',
      );
    if (!/^[\w -]+$/.test(name))
      throw refuse(
        `no hook can match the name "${name}" exactly`,
        'Use only letters, digits, "_" and "-" in its name.',
      );

    for (const { path, omitClaudeMd } of definitions) {
      if (!isInside(fleet.root, fleet.files.realPath(path)))
        throw refuse(
          'is outside the repo, so your other projects would lose their rules',
          'Copy the definition to .claude/agents first.',
          path,
        );
      if (omitClaudeMd) continue;
      const text = readExactText(draft.files, path) ?? '';
      const head = text.slice(0, bodyStart(text));
      const setting = new RegExp(`^["']?${KEY}["']?[ \\t]*:[^\\r\\n]*`, 'm');
      const edited = setting.test(head)
        ? head.replace(setting, `${KEY}: true`)
        : head.replace('\n', `\n${KEY}: true${lineEndingOf(text)}`);
      draft.write(path, edited + text.slice(head.length));
    }
  }
}

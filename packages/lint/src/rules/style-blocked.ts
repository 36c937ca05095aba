import { formatNumber, readText } from '@memfleet/base/files';
import { bodyStart } from '@memfleet/base/markdown';
import { emptyStyle, isOwnStyle, personaIn, withoutPersona } from '@memfleet/instructions';
import { ownStyleOf, showPath } from '@memfleet/model';
import { forEachAgent, type Rule } from '../rule.ts';

const bodyOf = (style: string) => style.slice(bodyStart(style)).trim();

export const styleBlocked: Rule = {
  id: 'style-blocked',
  summary: "A setting keeps memfleet's output style from the main thread.",
  explanation:
    'A session has one output style. If `outputStyle` names another, or none, the text that `--via style` has put there does not arrive, and nothing says so. Choosing a style in the client does this, through `settings.local.json`. An error.',
  check: forEachAgent(({ fleet, agent, settings }) => {
    const { name, path } = ownStyleOf(fleet, agent);
    const style = readText(fleet.files, path);
    const setting = settings.value('outputStyle');
    if (!style || !isOwnStyle(style) || !bodyOf(style) || setting?.value === name) return [];
    const commands = [
      ...(personaIn(style) ? ['distill --via hook'] : []),
      ...(bodyOf(withoutPersona(style)) ? ['slim'] : []),
    ];
    const cause = setting ? `outputStyle is "${setting.value}"` : 'No setting names this output style';
    return [
      {
        severity: 'error',
        file: setting?.file.path ?? path,
        line: setting?.file.lineOf(['outputStyle']),
        subject: name,
        message: `${cause}, so the main thread does not get the ${formatNumber(bodyOf(style).length)} chars of ${showPath(fleet, path)}.`,
        fix: `Set outputStyle to "${name}", or deliver the text another way: ${commands.map((command) => `\`memfleet ${command}\``).join(', then ')}.`,
      },
    ];
  }),
  examples() {
    const files = {
      'CLAUDE.md': '# Project\n',
      '.claude/output-styles/main-agent.md': `${emptyStyle('main-agent')}\nHand each step to a subagent.\n`,
      '.claude/settings.json': { outputStyle: 'main-agent' },
    };
    return { bad: { ...files, '.claude/settings.local.json': { outputStyle: 'Explanatory' } }, good: files };
  },
};

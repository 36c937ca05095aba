import { isInside, memoizeWeakly, readText, withLineEnding } from '@memfleet/base/files';
import {
  type AgentContext,
  CRLF_SHEBANG,
  declaredHooks,
  hookBlocks,
  scriptsOf,
  shellSetupOf,
  showPath,
} from '@memfleet/model';
import { isGeneratedCommand } from '@memfleet/model/hook-script';
import type { AgentProblem } from '../../rule.ts';

const LARGEST_SCRIPT = 1_000_000;
const hasCrlf = memoizeWeakly(
  (bytes: Uint8Array) => Buffer.from(bytes).includes('\r\n') && !bytes.includes(0),
);

/** Hook scripts, including guards, that have CRLF line ends. Git Bash accepts those, so Windows is skipped. */
export function scriptsWithCrlf(context: AgentContext): AgentProblem[] {
  const { fleet, agent, settings } = context;
  const { files } = fleet;
  if (process.platform === 'win32') return [];
  const hooks = settings.files
    .flatMap(declaredHooks)
    .filter(
      ({ type, isPowerShell, command }) =>
        type === 'command' && !isPowerShell && !isGeneratedCommand(command),
    );
  return hooks.flatMap((hook) =>
    scriptsOf(hook, shellSetupOf(fleet, agent, settings)).flatMap(({ path, isDirect }): AgentProblem[] => {
      const bytes = (files.stat(path)?.size ?? 0) < LARGEST_SCRIPT && files.read(path);
      if (!bytes || !hasCrlf(bytes)) return [];
      const text = readText(files, path) ?? '';
      const cannotStart = isDirect && CRLF_SHEBANG.test(text);
      if (isDirect && !cannotStart && /^#!(?!.*\b(?:ba|da|z)?sh\b)/.test(text)) return [];
      const hasFailed = hookBlocks(context).some(
        (block) => block.hook?.command === hook.command && block.recorded?.exitCode,
      );
      const effect = cannotStart
        ? 'cannot start it'
        : hasFailed
          ? 'failed when it last ran'
          : 'is likely to fail';
      const isPlain = Buffer.from(text).equals(bytes);
      return [
        {
          severity: cannotStart || hasFailed ? 'error' : 'warning',
          file: path,
          subject: 'line ends',
          message: `This script has CRLF line ends, so the ${hook.event} hook in ${showPath(fleet, hook.file.path)} ${effect}.`,
          fix: 'Save it with LF line ends. To keep them, give it `text eol=lf` in .gitattributes.',
          autofix:
            isPlain && isInside(fleet.root, path)
              ? (draft) => draft.write(path, withLineEnding(text, '\n'))
              : undefined,
        },
      ];
    }),
  );
}

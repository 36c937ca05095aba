import { isAbsolute } from 'node:path';
import { MemfleetError } from '@memfleet/base/files';
import { type Finding, lint } from '@memfleet/lint';
import { lintsView } from '@memfleet/views/projects';
import { readBaseline } from '../baseline-file.ts';
import type { CommonFlags } from '../flags.ts';
import { failIfBad } from '../lint-verdict.ts';
import { AllProjects } from './projects.ts';

export async function lintAll(
  dir: string | undefined,
  flags: CommonFlags & { maxWarnings?: number },
): Promise<void> {
  if (!['text', 'json'].includes(flags.format))
    throw new MemfleetError(`--format ${flags.format} is for one repo, so --all-projects cannot use it`, {
      code: 'usage',
      nextStep: 'Use --format text or json.',
    });
  const all = new AllProjects(dir);
  // A fault in the user's own files would be found in every project.
  const seen = new Set<string>();
  const keyOf = ({ rule, file, line, message }: Finding) => [rule, file, line, message].join('\0');
  const linted = await all.each(all.projects, async ({ fleet, name }) => {
    const whole = await lint(fleet, { baseline: readBaseline(fleet, {}) });
    failIfBad(fleet, whole, flags, ` in ${name}`);
    const findings = whole.findings.filter((finding) => !seen.has(keyOf(finding)));
    for (const finding of findings) if (isAbsolute(finding.file)) seen.add(keyOf(finding));
    return { result: { ...whole, findings } };
  });
  all.conclude(flags, { projects: linted.map(({ root, result }) => ({ root, ...result })) }, [
    lintsView(linted),
    all.unusedLines,
  ]);
}

import { dirname, join, resolve } from 'node:path';
import {
  abbreviateHome,
  expandHome,
  firstFreeName,
  formatNumber,
  isFile,
  isInside,
  lineEndingOf,
  listOf,
  MemfleetError,
  portablePath,
  readExactText,
  readText,
  unique,
} from '@memfleet/base/files';
import { Draft, editJsonFile, type Plan } from '@memfleet/history/plan';
import {
  type Agent,
  contextOf,
  externalImportApproval,
  type Fleet,
  type Instruction,
  readDocument,
  showPath,
  withFiles,
} from '@memfleet/model';
import { HOOK_CAP } from '@memfleet/model/hook-script';
import { importOf } from '@memfleet/pointers';
import type { Printed } from './hook-files.ts';

/** Leaves a file that is printed by `cat` some room to grow. */
const MOST_TO_PRINT = HOOK_CAP * 0.9;

/** The imports from outside the launch dir that wait for the user's approval in the client. */
const importsAwaitingApproval = (fleet: Fleet, agent: Agent): string[] =>
  externalImportApproval(fleet, agent) === 'unasked'
    ? contextOf(fleet, agent).instructions.flatMap(({ skipped, realPath }) =>
        skipped === 'unapproved' ? realPath : [],
      )
    : [];

/** A file and all that it imports. */
function withImports(fleet: Fleet, paths: string[]): Set<string> {
  const seen = new Set(paths);
  for (const file of seen)
    for (const { path } of readDocument(fleet, file)?.imports ?? [])
      seen.add(fleet.files.realPath(resolve(dirname(file), expandHome(path, fleet.environment.home))));
  return seen;
}

/** Whether an import gives the agent this file: today, once the file is there, or once the client has asked. */
function hasImport(fleet: Fleet, agent: Agent, path: string): boolean {
  const { instructions, instructionsOffBecause } = contextOf(fleet, agent);
  const loads = ({ realPath, skipped }: Instruction) =>
    realPath === path && (!skipped || skipped === 'empty' || skipped === 'missing');
  return (
    !instructionsOffBecause &&
    (instructions.some(loads) || withImports(fleet, importsAwaitingApproval(fleet, agent)).has(path))
  );
}

/**
 * Delivers the files that no pointer named. An import is best. Where that would reach other agents or need approval, a
 * hook with nothing of memfleet's in it prints the file.
 */
export function planDelivery(fleet: Fleet, printed: Printed[]): Plan {
  const draft = new Draft(fleet.files, fleet.root);
  let now = fleet;
  const done = new Set<string>();
  for (const one of printed) {
    const { site, path } = one;
    const key = `${site.dir}\0${path}`;
    if (done.has(key) || site.readers.every((agent) => hasImport(now, agent, path))) continue;
    done.add(key);
    const imported = planImport(now, one);
    const plan = imported?.needsApproval
      ? (planHook(now, one) ?? imported)
      : (imported ?? planHook(now, one));
    if (!plan)
      throw new MemfleetError(
        `no import would give this file to just ${namesOf(site.readers)}, and no plain hook can print it`,
        {
          code: 'unsafe-change',
          file: path,
          nextStep: `Give it a plain name and fewer than ${formatNumber(MOST_TO_PRINT)} chars. Or, if they do not need it, take it out of context.json in ${showPath(fleet, site.dir)}.`,
        },
      );
    draft.include(plan);
    now = withFiles(fleet, draft.files);
  }
  const waiting = printed.flatMap(({ site, path }) =>
    site.readers.filter((agent) => importsAwaitingApproval(now, agent).includes(path)),
  );
  if (waiting.length > 0)
    draft.warn(
      `Start ${namesOf(waiting)} on a terminal once, and approve external imports. Until then Claude Code skips an import from outside the launch dir, as it does without memfleet.`,
    );
  return draft.finish();
}

const namesOf = (agents: Agent[]) => listOf(unique(agents.map(({ name }) => name)));

function planImport(fleet: Fleet, { site, path }: Printed): (Plan & { needsApproval: boolean }) | undefined {
  const { files } = fleet;
  const isInConfigDir = site.base === 'CLAUDE_CONFIG_DIR';
  const folder = isInConfigDir ? join(site.dir, '..') : join(site.launchDir, '.claude');
  // A new CLAUDE.md would switch an AGENTS.md off.
  const host = files.realPath(
    [...(isInConfigDir ? [] : [site.launchDir]), folder]
      .map((dir) => join(dir, 'CLAUDE.md'))
      .find((one) => isFile(files, one)) ??
      firstFreeName(join(folder, 'rules', 'imports.md'), (one) => !files.stat(one)),
  );
  if (!isInside(fleet.root, host)) return undefined;
  const draft = new Draft(files, fleet.root);
  const text = readExactText(files, host) ?? '';
  const ending = lineEndingOf(text);
  const gap = text === '' ? '' : text.endsWith('\n') ? ending : ending + ending;
  draft.write(host, text + gap + importOf(fleet, host, path) + ending);
  draft.say(
    `Import ${showPath(fleet, path)} in ${showPath(fleet, host)}. Subagents inherit what is imported.`,
  );

  const after = withFiles(fleet, draft.files);
  // Ignores whether the import is approved, since that differs between machines.
  const isNamedFor = (agent: Agent) =>
    contextOf(after, agent).instructions.some(({ realPath }) => realPath === path);
  const isRight = (agent: Agent) =>
    site.readers.includes(agent)
      ? hasImport(after, agent, path)
      : !isNamedFor(agent) || hasImport(fleet, agent, path);
  const needsApproval = !isInConfigDir && !isInside(site.launchDir, path);
  return fleet.agents.every(isRight) ? { ...draft.finish(), needsApproval } : undefined;
}

function planHook(fleet: Fleet, { site, path }: Printed): Plan | undefined {
  const { files, root, environment } = fleet;
  const name = isInside(root, path)
    ? portablePath(site.launchDir, path)
    : abbreviateHome(path, files.realPath(environment.home));
  if (/["'`$\\\p{Cc}]/u.test(name) || (readText(files, path)?.length ?? 0) > MOST_TO_PRINT) return undefined;
  // The client fills in the braced variable itself. A private file is absent from other clones.
  const file = isInside(root, path) ? `\${CLAUDE_PROJECT_DIR}/${name}` : name.replace(/^~/, '$HOME');
  const command = `echo 'From ${name}:'; cat "${file}"; exit 0`;
  const draft = new Draft(files, root);
  editJsonFile(draft, site.settingsFile, ['hooks', 'SessionStart', -1], {
    matcher: 'startup|clear|compact',
    hooks: [{ type: 'command', command }],
  });
  draft.say(`Print ${showPath(fleet, path)} for ${namesOf(site.readers)} with a plain \`cat\` hook.`);
  draft.note(
    `Claude Code cuts a hook's output at ${formatNumber(HOOK_CAP)} chars, so keep what \`cat\` prints shorter.`,
  );
  return draft.finish();
}

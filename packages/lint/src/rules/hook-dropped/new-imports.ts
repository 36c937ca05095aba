import { refreshHook } from '@memfleet/distill';
import { type AgentContext, showPath, usedHookSitesOf } from '@memfleet/model';
import { readManifest, resolvePrinted } from '@memfleet/model/hook-script';
import type { AgentProblem } from '../../rule.ts';
import { filesThroughPointers } from '../../shared/pointers.ts';

/** Imports that were added to a file which a hook prints. In a hook's output, an import is plain text. */
export function importsNotDelivered(context: AgentContext): AgentProblem[] {
  const { fleet, agent } = context;
  const nested = filesThroughPointers(context).filter(
    ({ importedBy, skipped, realPath }) =>
      importedBy &&
      !importedBy.pointer &&
      !skipped &&
      !context.loadedInstructions.some((loaded) => loaded.realPath === realPath),
  );
  if (nested.length === 0) return [];
  const where = { launchDir: agent.dir, home: fleet.environment.home };
  const deliveredFrom = new Map(
    usedHookSitesOf(fleet, agent).flatMap(({ dir }) =>
      (readManifest(fleet.files, dir)?.distill?.sources ?? []).map(
        (name) => [fleet.files.realPath(resolvePrinted(name, where)), dir] as const,
      ),
    ),
  );
  return nested.flatMap(({ realPath, importedBy }): AgentProblem[] => {
    const dir = importedBy && deliveredFrom.get(importedBy.file.realPath);
    if (!importedBy || !dir || deliveredFrom.has(realPath)) return [];
    const name = showPath(fleet, realPath);
    return [
      {
        severity: 'error',
        file: importedBy.file.realPath,
        line: importedBy.line,
        subject: `import ${name}`,
        message: `${name} does not arrive: a hook prints this file, and follows no import that is added to it later.`,
        fix: 'Run `memfleet distill`.',
        autofix: (draft) => refreshHook(draft, fleet, dir),
      },
    ];
  });
}

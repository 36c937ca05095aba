import { isFile, isInside, listOf, pathIn } from '@memfleet/base/files';
import { leftOutOfClones } from '@memfleet/base/git';
import { type AgentContext, type Fleet, showPath, usedHookSitesOf } from '@memfleet/model';
import { MANIFEST_NAME, OLD_SCRIPT_NAME, SCRIPT_NAME } from '@memfleet/model/hook-script';
import type { Problem } from '../../rule.ts';

/** Finds memfleet's hooks whose settings are committed but whose files git ignores. */
export function leftOutOfGit(contexts: AgentContext[], fleet: Fleet): Problem[] {
  const sites = contexts.flatMap(({ agent }) =>
    usedHookSitesOf(fleet, agent)
      .filter(({ dir }) => isInside(fleet.root, dir))
      .map((site) => {
        const paths = [SCRIPT_NAME, OLD_SCRIPT_NAME, MANIFEST_NAME].map((name) => pathIn(site.dir, name));
        return { agent, site, needed: paths.filter((path) => isFile(fleet.files, path)) };
      }),
  );
  const ignored = leftOutOfClones(
    fleet,
    sites.flatMap(({ site, needed }) => [site.settingsFile, ...needed]),
  );
  return sites.flatMap(({ agent, site, needed }): Problem[] => {
    const names = needed.filter((path) => ignored.has(path)).map((path) => showPath(fleet, path));
    if (names.length === 0 || ignored.has(site.settingsFile)) return [];
    const dir = showPath(fleet, site.dir);
    const quoted = /^[\w./][\w./-]*$/.test(dir) ? dir : `'./${dir.replaceAll("'", "'\\''")}'`;
    return [
      {
        agents: [agent],
        severity: 'error',
        file: site.settingsFile,
        subject: `ignored ${site.subdir}`,
        message: `git ignores ${listOf(names)}, and not this file. In a clone its hooks fail, and nothing arrives from them.`,
        fix: `Run \`git add --force ${quoted}\` at the root, or take that directory out of the ignore rule.`,
      },
    ];
  });
}

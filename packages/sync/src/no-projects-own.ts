import { MemfleetError, unlessUnreadable } from '@memfleet/base/files';
import { gitRootOf } from '@memfleet/base/git';
import type { Fleet } from '@memfleet/model';
import type { GitOptions } from './git/options.ts';
import { assertHasNoCode, assertNotProjects, readProject } from './project.ts';
import { list } from './remote.ts';
import { repositoryOf } from './work.ts';

/**
 * Throws if the remote for all projects is any project's own repository. Only git is asked about each root, so a
 * project whose fleet cannot be loaded is checked too.
 */
export async function assertNoProjectsOwn(
  home: Fleet,
  roots: string[],
  url: string,
  options: GitOptions,
): Promise<void> {
  const repos = roots.filter((root) => unlessUnreadable(() => gitRootOf(home.files, root)));
  // The user's login may come from a config that `includeIf` adds only in their projects.
  const repository = repositoryOf({ ...home, root: repos[0] ?? home.root }, options);
  await repository.open();
  const { otherTips } = await list(repository, url);
  for (const root of repos) {
    const fleet = { ...home, root };
    const project = await readProject(fleet, repository.git);
    // That project's own sync will report the failure.
    if (project.failure) continue;
    try {
      await assertNotProjects(fleet, repository.git, project, url);
      await assertHasNoCode(fleet, url, otherTips);
    } catch (error) {
      if (!(error instanceof MemfleetError) || error.code !== 'unsafe-change') throw error;
      const nextStep = 'Name a private repository that holds no project.';
      throw new MemfleetError(error.message, { code: error.code, file: root, nextStep });
    }
  }
}

import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import {
  BASELINE_NAME,
  isFile,
  isInside,
  MemfleetError,
  readJsonObject,
  readText,
  toJsonText,
  withLineEnding,
} from '@memfleet/base/files';
import type { Plan } from '@memfleet/history/plan';
import { Draft } from '@memfleet/history/plan';
import type { Config, Fleet } from '@memfleet/model';
import { DEFAULT_CONFIG_FILE, showPath } from '@memfleet/model';
import { DEFAULT_BUDGETS } from './budgets.ts';

export interface InitOptions {
  /** Also writes a GitHub workflow. */
  workflow?: boolean;
  /** What the workflow gives `npm install`: a name and version, a git URL, or a tarball's path in the repo. */
  package: string;
}

export const WORKFLOW_FILE = '.github/workflows/memfleet.yml';

const FIRST_CONFIG: Config = { lint: { ...DEFAULT_BUDGETS, rules: {}, ignore: [] } };

/** A config with the default budgets and, if asked, a workflow. It replaces no file. */
export function planInit({ files, root, configFile }: Fleet, options: InitOptions): Plan {
  const draft = new Draft(files, root);
  if (!configFile) {
    const schema = 'node_modules/memfleet/dist/config.schema.json';
    const $schema = isFile(files, join(root, schema)) ? `./${schema}` : undefined;
    draft.write(join(root, DEFAULT_CONFIG_FILE), toJsonText({ $schema, ...FIRST_CONFIG }));
    draft.say(`Write ${DEFAULT_CONFIG_FILE}, with the default budgets.`);
  }
  if (options.workflow && !files.stat(join(root, WORKFLOW_FILE))) {
    draft.write(join(root, WORKFLOW_FILE), workflowText(options.package));
    draft.say(`Write ${WORKFLOW_FILE}, which lints each push and pull request.`);
    if (isTarballInRepo(options.package) && !isFile(files, join(root, options.package)))
      draft.warn(
        `${options.package} is not in the repo yet. Run npm pack in memfleet's clone, and commit that file with the workflow.`,
      );
  }
  return draft.finish();
}

/** Removes the baseline, and what `planInit` wrote unless somebody has edited it. */
export function planUninit(fleet: Fleet): Plan {
  const { files, root, config, configFile } = fleet;
  const draft = new Draft(files, root);
  const remove = (file: string) => {
    draft.remove(file);
    draft.say(`Remove ${showPath(fleet, file)}.`);
  };
  const { $schema: _, ...settings } = config;
  if (configFile === join(root, DEFAULT_CONFIG_FILE) && isDeepStrictEqual(settings, FIRST_CONFIG))
    remove(configFile);
  else if (configFile)
    draft.note(
      `Your own settings for memfleet stay in ${showPath(fleet, configFile)}. Nothing else reads them.`,
    );

  for (const name of new Set([BASELINE_NAME, config.lint?.baseline ?? BASELINE_NAME])) {
    const file = files.realPath(resolve(root, name));
    if (isInside(root, file) && Array.isArray(readJsonObject(files, file).findings)) remove(file);
  }
  const workflow = readText(files, join(root, WORKFLOW_FILE));
  if (workflow && withoutSource(workflow) === withoutSource(workflowText('memfleet')))
    remove(join(root, WORKFLOW_FILE));
  return draft.finish();
}

/** The package and the depth of the checkout make no difference to what the workflow is for. */
const withoutSource = (workflow: string) =>
  withLineEnding(workflow, '\n')
    .replace(/(?<=npm install --global )(?:--allow-\w+=all )?"[^"\n]*"/, '')
    .replace(/^(?: *#.*\n)? *fetch-depth: \d+\n/m, '');

/** npm 12 installs from git or from a URL only with these flags. Older versions ignore them. */
function permissionFor(spec: string): string {
  const isTarball = /\.(?:tgz|tar(?:\.gz)?)$/.test(spec);
  if (/^https?:/.test(spec) && (isTarball || !/\.git(?:#|$)|\/\/(?:github|gitlab|bitbucket)\./.test(spec)))
    return '--allow-remote=all ';
  const isGit =
    /^(?:git[+:@]|(?:https?|ssh|github|gitlab|bitbucket|gist):|[\w-][\w.-]*\/[\w.-]+(?:#|$))/.test(spec);
  return isGit && !isTarball ? '--allow-git=all ' : '';
}

/** Without a prefix, npm would take such a path for a repository on GitHub. */
const isTarballInRepo = (spec: string) => /^[^:]*\.(?:tgz|tar(?:\.gz)?)$/.test(spec);

function workflowText(spec: string): string {
  if (!/^[\w@.][\w@./:+#~^=-]*$/.test(spec)) {
    throw new MemfleetError(`"${spec}" is not a package that a workflow can install`, {
      code: 'usage',
      nextStep: 'Give --package a name and version, a git URL or the path of a tarball, with no spaces.',
    });
  }
  const isInRepo = isTarballInRepo(spec);
  return `name: memfleet

on: [push, pull_request]

permissions:
  contents: read

jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
          # Only the history shows that a named file was moved or deleted.
          fetch-depth: 0
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false
      # Outside the checkout, so that a pull request's .npmrc has no say.
      - run: npm install --global ${permissionFor(spec)}"${isInRepo ? `$GITHUB_WORKSPACE/${spec}` : spec}"
        working-directory: \${{ runner.temp }}
      - run: memfleet lint --format github
      - if: \${{ !cancelled() }}
        run: memfleet lint --format markdown >> "$GITHUB_STEP_SUMMARY" || true
`;
}

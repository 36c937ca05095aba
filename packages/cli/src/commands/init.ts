import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { MemfleetError } from '@memfleet/base/files';
import { assertNotInterrupted } from '@memfleet/history';
import { Draft, type Plan } from '@memfleet/history/plan';
import { type InitOptions, planInit, WORKFLOW_FILE } from '@memfleet/lint';
import { assertSomethingToRead, type Fleet } from '@memfleet/model';
import { red } from '@memfleet/views/text';
import type { ChangeFlags } from '../flags.ts';
import { copyPlugin, isCopyCurrent, planPlugin, pluginCopyOf } from '../guard/index.ts';
import { offerPlan } from '../offer.ts';
import { openFleet } from '../open-fleet.ts';
import { printAside, printJson } from '../terminal/output.ts';
import { ask, askForText, canAsk, isYes } from '../terminal/prompt.ts';
import { THIS_PACKAGE, VENDORED_PACKAGE } from '../version.ts';

const NOT_PUBLISHED = `memfleet is not on the public npm registry, so the workflow installs ${VENDORED_PACKAGE} from this repo. --package names another source, such as a git URL.`;

/** The plugin that comes with this memfleet. A skill runs the memfleet that is inside the plugin. */
function shippedPlugin(): string {
  const top = join(realpathSync(process.argv[1] as string), '../..');
  return existsSync(join(top, '.claude-plugin')) ? top : join(top, 'plugin');
}

interface InitFlags extends ChangeFlags, Partial<InitOptions> {
  plugin?: boolean;
}

export async function run(dir: string | undefined, flags: InitFlags): Promise<void> {
  const { fleet, location } = await openFleet(dir, flags);
  assertSomethingToRead(fleet);
  assertNotInterrupted(fleet.environment.stateDir, fleet.root);
  const hasWorkflow = Boolean(fleet.files.stat(join(fleet.root, WORKFLOW_FILE)));
  const mayAsk =
    canAsk() && flags.format === 'text' && !flags.yes && !flags.dryRun && !hasWorkflow && !flags.plugin;
  const workflow =
    flags.workflow ??
    (mayAsk && isYes(await ask('Add a GitHub workflow that lints each pull request? (y/N)')));

  const lacksSource = workflow && !hasWorkflow && flags.package === undefined;
  const draft = new Draft(fleet.files, fleet.root);
  draft.include(
    lacksSource && mayAsk
      ? await planWithAskedSource(fleet)
      : planInit(fleet, { workflow, package: flags.package ?? VENDORED_PACKAGE }),
  );
  if (lacksSource && !mayAsk) draft.warn(NOT_PUBLISHED);
  const copy = pluginCopyOf(fleet.environment);
  if (flags.plugin) draft.include(planPlugin(fleet, copy));
  const plan = draft.finish();
  const needsCopy = flags.plugin && !isCopyCurrent(shippedPlugin(), copy);
  // If the settings are already right, there is no plan to confirm before the copy is renewed.
  const onlyRenews = needsCopy && plan.changes.length === 0 && !flags.dryRun;
  if (onlyRenews) copyPlugin(shippedPlugin(), copy);
  const pluginState = needsCopy
    ? `The plugin is enabled, and its copy ${onlyRenews ? 'has been' : 'would be'} renewed.`
    : 'The plugin is enabled.';

  const whenEmpty = () =>
    [
      hasWorkflow
        ? 'The config and the workflow exist.'
        : 'The config exists. --workflow adds a GitHub workflow.',
      flags.plugin ? pluginState : '--plugin enables the Claude Code plugin.',
    ].join(' ');
  const { applied, json } = await offerPlan(
    { name: 'init', plan, location, whenEmpty, leavesContext: true },
    flags,
  );
  if (applied && needsCopy) copyPlugin(shippedPlugin(), copy);
  if (json) printJson(json);
}

async function planWithAskedSource(fleet: Fleet): Promise<Plan> {
  printAside([
    'memfleet is not on the public npm registry. The workflow can install it from',
    '  a git URL                 github:you/memfleet#<commit>',
    `  a tarball in this repo    ${VENDORED_PACKAGE}, made by npm pack`,
    `  your own registry         ${THIS_PACKAGE}`,
  ]);
  for (;;) {
    const source = await askForText('Install it from (Enter for no workflow):');
    try {
      return planInit(fleet, { workflow: source !== '', package: source });
    } catch (error) {
      if (!(error instanceof MemfleetError) || error.code !== 'usage') throw error;
      printAside([red(`${error.message}.`)]);
    }
  }
}

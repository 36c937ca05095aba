import { join, resolve } from 'node:path';
import { portablePath, readText, recordOf, selfAndAncestors } from '@memfleet/base/files';
import { BRIEF_LIST } from '@memfleet/model/hook-script';
import { type Answer, type GuardContext, told } from './guard.ts';

const MAY_SHAPE_BRIEFS = /(?:^|\/)(?:(?:CLAUDE|AGENTS)\.md$|\.claude\/(?:rules|agents)\/)/;

/** After a write, renews the briefs that copy its file. Most writes concern none, and load nothing more. */
export async function renewAfterWrite(input: unknown, context: GuardContext): Promise<Answer | undefined> {
  const { files, environment, loadChecks } = context;
  const { cwd, tool_input } = recordOf(input);
  const { file_path } = recordOf(tool_input);
  if (typeof file_path !== 'string') return undefined;
  const launchDir = files.realPath(resolve(environment.variables.CLAUDE_PROJECT_DIR ?? '.'));
  const root = selfAndAncestors(launchDir).find((dir) => files.stat(join(dir, BRIEF_LIST)));
  if (!root) return undefined;
  const name = portablePath(root, files.realPath(resolve(String(cwd ?? '.'), file_path)));
  const isSource =
    MAY_SHAPE_BRIEFS.test(name) || readText(files, join(root, BRIEF_LIST))?.includes(`\t${name}`);
  return isSource && !name.startsWith('../')
    ? told(await (await loadChecks()).renewBriefs(environment))
    : undefined;
}

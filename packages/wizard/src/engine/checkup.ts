import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { isFile } from '@memfleet/base/files';
import { lint, WORKFLOW_FILE } from '@memfleet/lint';
import type { Fleet } from '@memfleet/model';
import { countsLine, findingsView } from '@memfleet/views/findings';
import type { Line } from '@memfleet/views/text';

/** The state of the fleet after an apply. */
export interface Checkup {
  findings: Line[];
  counts: string;
  hasClient: boolean;
  hasWorkflow: boolean;
}

export async function checkupOf(fleet: Fleet): Promise<Checkup> {
  const { files, environment, root } = fleet;
  const result = await lint(fleet);
  const dirs = (environment.variables.PATH ?? '').split(delimiter).filter((dir) => isAbsolute(dir));
  return {
    findings: findingsView(result, fleet),
    counts: countsLine(result, fleet),
    hasClient: dirs.some((dir) => ['claude', 'claude.exe'].some((name) => existsSync(join(dir, name)))),
    hasWorkflow: isFile(files, join(root, WORKFLOW_FILE)),
  };
}

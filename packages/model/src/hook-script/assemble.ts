import { fingerprint, memoize } from '@memfleet/base/files';
import { JOBS, type Job } from './jobs.ts';
import { joinModules } from './join-modules.ts';
import { MANIFEST_NAME } from './manifest.ts';
import { FLEET_SCRIPT_NAME, FORMAT, type SCRIPT_NAME } from './script.ts';

const CODE: Record<Job, { module: string; entry: string }> = {
  print: { module: 'print.mjs', entry: 'printPart' },
  core: { module: 'core/core-output.mjs', entry: 'coreOutput' },
  rules: { module: 'rules-only.mjs', entry: 'rulesOutput' },
  'allow-read': { module: 'allow-read.mjs', entry: 'answerRead' },
  'allow-shared': { module: 'allow-shared.mjs', entry: 'answerRequest' },
};
const PURPOSE = `// Written by memfleet, and runs without it. It prints the files that a ${MANIFEST_NAME} lists, or allows access to
// them. It writes nothing. Its last two arguments are a group and a part.`;

const assembled = memoize((name: string) =>
  memoize((list: string) => {
    const jobs = list.split(', ') as Job[];
    const code = joinModules([...jobs.map((job) => CODE[job].module), 'main.mjs']);
    const table = `{ ${jobs.map((job) => `'${job}': ${CODE[job].entry}`).join(', ')} }`;
    const start =
      name === FLEET_SCRIPT_NAME
        ? `module.exports = (manifestFile) => runHook(manifestFile, ${table});`
        : `runHook(join(__dirname, '${MANIFEST_NAME}'), ${table});`;
    const body = [`// Jobs: ${list}`, PURPOSE, code, start, ''].join('\n');
    return `// memfleet hook, format ${FORMAT}, checksum ${fingerprint(body)}\n${body}`;
  }),
);

/** The runtime modules that these jobs need, as one file. The model calls the same modules, so the two agree. */
export const hookScript = (name: typeof SCRIPT_NAME | typeof FLEET_SCRIPT_NAME, jobs: Job[]): string =>
  assembled(name)(JOBS.filter((job) => jobs.includes(job)).join(', '));

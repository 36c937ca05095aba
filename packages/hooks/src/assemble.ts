import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fingerprint, groupBy, memoize, unique } from '@memfleet/files';
import { JOBS, type Job } from './jobs.ts';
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
const IMPORT = /^import \{([^}]*)\} from '(.*)';\n/gm;

const sourceOf = (module: string) =>
  readFileSync(new URL(`./runtime/${module}`, import.meta.url), 'utf8').replaceAll('\r\n', '\n');

/** A module, after all that it imports. */
const withImports = (module: string): string[] => [
  ...[...sourceOf(module).matchAll(IMPORT)].flatMap(([, , from = '']) =>
    from.startsWith('.') ? withImports(posix.join(posix.dirname(module), from)) : [],
  ),
  module,
];

/** Keeps what a doc comment says in words. Its types serve only the type checker. */
function withoutTypes(comment: string): string {
  const words = comment.includes('@typedef') ? '' : comment.replace(/(?:\n *\*)? @\w+ [\s\S]*/, ' */');
  return /\w/.test(words) ? words.replace(/^\/\*\*\n *\*(?=.*$)/, '/**') : '';
}

function requiresFor(code: string): string[] {
  const builtIn = [...code.matchAll(IMPORT)].filter(([, , from]) => from?.startsWith('node:'));
  return [...groupBy(builtIn, ([, , from]) => from)].map(([from, imports]) => {
    const names = unique(imports.flatMap(([, list = '']) => list.match(/\w+/g) ?? []));
    return `const { ${names.sort().join(', ')} } = require('${from}');`;
  });
}

const assembled = memoize((name: string) =>
  memoize((list: string) => {
    const jobs = list.split(', ') as Job[];
    const modules = unique([...jobs.map((job) => CODE[job].module), 'main.mjs'].flatMap(withImports));
    const code = modules.map(sourceOf).join('\n');
    const statements = code
      .replace(IMPORT, '')
      .replace(/^export /gm, '')
      .replace(/(^ *)?(\/\*\*\s[\s\S]*?\*\/)(\s)/gm, (_, indent = '', comment, end) => {
        const words = withoutTypes(comment);
        return words ? indent + words + end : '';
      })
      .replace(/\n{3,}/g, '\n\n');
    const table = `{ ${jobs.map((job) => `'${job}': ${CODE[job].entry}`).join(', ')} }`;
    const start =
      name === FLEET_SCRIPT_NAME
        ? `module.exports = (manifestFile) => runHook(manifestFile, ${table});`
        : `runHook(join(__dirname, '${MANIFEST_NAME}'), ${table});`;
    const body = [`// Jobs: ${list}`, PURPOSE, ...requiresFor(code), statements, start, ''].join('\n');
    return `// memfleet hook, format ${FORMAT}, checksum ${fingerprint(body)}\n${body}`;
  }),
);

/** The runtime modules that these jobs need, as one file. The model calls the same modules, so the two agree. */
export const hookScript = (name: typeof SCRIPT_NAME | typeof FLEET_SCRIPT_NAME, jobs: Job[]): string =>
  assembled(name)(JOBS.filter((job) => jobs.includes(job)).join(', '));

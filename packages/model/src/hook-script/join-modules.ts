import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { groupBy, unique } from '@memfleet/base/files';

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

/** These modules of the runtime and all that they import, as the text of one CommonJS script. */
export function joinModules(entries: string[]): string {
  const code = unique(entries.flatMap(withImports)).map(sourceOf).join('\n');
  const statements = code
    .replace(IMPORT, '')
    .replace(/^export /gm, '')
    .replace(/(^ *)?(\/\*\*\s[\s\S]*?\*\/)(\s)/gm, (_, indent = '', comment, end) => {
      const words = withoutTypes(comment);
      return words ? indent + words + end : '';
    })
    .replace(/\n{3,}/g, '\n\n');
  return [...requiresFor(code), statements].join('\n');
}

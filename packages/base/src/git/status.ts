import { unescape as percentDecoded } from 'node:querystring';

// A submodule's working tree would be read under that submodule's own config.
export const STATUS = ['status', '--short', '--ignore-submodules=dirty'];

const REMOVAL = /^(?:R.|.R) ("(?:[^"\\]|\\.)*"|\S+) -> (.+)|^(?:D | D|[AM]D) (.+)/gm;

/** The paths that a short status shows as renamed or deleted. */
export const removalsIn = (status: string): { path: string; to?: string }[] =>
  [...status.matchAll(REMOVAL)].map(([, from, to, deleted = '']) => ({
    path: unquoted(from ?? deleted),
    to: to && unquoted(to),
  }));

const CONTROLS: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** git quotes a name with unusual chars as a C string, with its bytes in octal. */
const unquoted = (name: string) =>
  name.startsWith('"')
    ? percentDecoded(
        name.slice(1, -1).replace(/%|\\([0-7]{3})|\\(.)/g, (_, octal?: string, escaped?: string) => {
          if (escaped) return CONTROLS[escaped] ?? escaped;
          return `%${octal ? Number.parseInt(octal, 8).toString(16).padStart(2, '0') : '25'}`;
        }),
      )
    : name;

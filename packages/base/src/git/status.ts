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

/** git quotes a name with unusual chars as a C string, with its bytes in octal. */
const unquoted = (name: string) =>
  name.startsWith('"')
    ? percentDecoded(
        name.slice(1, -1).replace(/%|\\([0-7]{3})|\\(.)/g, (_, octal?: string, escaped?: string) => {
          return escaped ?? `%${octal ? Number.parseInt(octal, 8).toString(16).padStart(2, '0') : '25'}`;
        }),
      )
    : name;

export * from './built-in.ts';
export * from './models.ts';
export * from './prices.ts';
export * from './tokens.ts';

/** Chars are UTF-16 code units, as the client counts them. */
export const INDEX_CAP = { lines: 200, chars: 25_000 };
/** When a write fills `from` of the index cap, the client tells the model to cut the index down to `to` of it. */
export const INDEX_REMINDER = { from: 0.8, to: 0.7 };
export const INSTRUCTION_CAP_BYTES = 4 * 1024 * 1024;
export const OUTPUT_STYLE_CAP_BYTES = 1024 * 1024;
export const DEFINITION_CAP_BYTES = 1024 * 1024;
export const SKILL_CAP_BYTES = 1_000_000;
/** `fraction` is the listing's share of the model's context window. Settings can change both values. */
export const SKILL_LISTING_CAP = { descriptionChars: 1_536, fraction: 0.01 };
export const MCP_INSTRUCTIONS_CAP = 4_096;
export const HOOK_PREVIEW_CHARS = 2_000;
export const GIT_SNAPSHOT_CAP = { statusChars: 2_000, commits: 5 };
export const MAX_IMPORT_HOPS = 4;
export const INDEX_NAME = 'MEMORY.md';

const NEWEST_CLIENT = '2.1.358';

const MEASURED = ['2.1.119', '2.1.206', NEWEST_CLIENT];

/** The first measured version in which each behaviour holds. */
const SINCE = {
  memoryDirInProjectSettings: '2.1.206',
  hookArgs: '2.1.206',
  rootLocalSettings: '2.1.211',
  blocksOutsideReads: '2.1.358',
  omitClaudeMd: '2.1.358',
  punctuatedImports: '2.1.358',
  agentsMd: '2.1.358',
  untrimmedStatus: '2.1.358',
  windowsText: '2.1.358',
  /** A symlink that leads outside the launch dir needs approval, and a linked rule can be excluded by the link's path. */
  checksLinks: '2.1.358',
  /** In older versions, a link such as `a.png` loaded nothing but still marked its target as loaded. */
  forgetsUnreadLinks: '2.1.358',
  bareDropsGit: '2.1.358',
  /** In older versions, one faulty hook made the client ignore its whole settings file. */
  skipsFaultyHooks: '2.1.358',
  /** Listings, plugins and MCP text were measured on no older version, which may word and cap them otherwise. */
  listsAsModelled: '2.1.358',
  loadsLinkedFileOnce: '2.1.206',
  instructionCap: '2.1.206',
};

export type Client = { version: string } & Record<keyof typeof SINCE, boolean>;

const sortable = (dotted: string) => dotted.replace(/\d+/g, (digits) => digits.padStart(12, '0'));

/** Versions after 2.1.206 and before 2.1.358 were not measured, so they may or may not honour `omitClaudeMd`. */
export const isKnownToIgnoreOmit = (version: string): boolean => sortable(version) <= sortable('2.1.206');

/** A version that was not measured is taken to behave like the measured one before it. */
export function clientOf(version = NEWEST_CLIENT): Client {
  const reached = (since: string) => sortable(version) >= sortable(since);
  const traits = Object.entries(SINCE).map(([trait, since]) => [trait, reached(since)]);
  return { version, ...Object.fromEntries(traits) };
}

/** A note on which measured version is modelled instead. Undefined if this version was measured. */
export function unmeasuredNote(version: string): string | undefined {
  if (MEASURED.includes(version)) return undefined;
  const nearest = MEASURED.findLast((one) => sortable(one) < sortable(version)) ?? MEASURED[0];
  return `Claude Code ${version} was not measured, and is taken to behave like ${nearest}. \`memfleet probe\` checks your own client.`;
}

/** A name with no extension is imported too. */
export const IMPORTABLE_EXTENSIONS = new Set(
  `adoc asciidoc astro bash bat c cc cfg clj cljc cljs cmake cmd conf config cpp cjs cs css csv cts cxx dart diff
  edn ejs elm env erb erl ex exs f f90 f95 fish for go gql gradle graphql h hbs hpp hrl hs htm html hxx ini jade
  java js json jsx kt kts latex less lhs lock log lua make makefile md mjs ml mli mts org patch php pl pm
  properties proto ps1 pug py pyi pyw r rake rb rs rst sass sbt scala scss sh sql svelte swift tex text toml ts
  tsx txt vue xml yaml yml zsh`.split(/\s+/),
);

/** The name of a directory's folder under `projects` in the config dir. */
export function projectKey(dir: string): string {
  const key = dir.replace(/[^A-Za-z0-9]/g, '-');
  if (key.length <= 200) return key;
  let hash = 0;
  for (let index = 0; index < dir.length; index++) hash = (Math.imul(hash, 31) + dir.charCodeAt(index)) | 0;
  return `${key.slice(0, 200)}-${Math.abs(hash).toString(36)}`;
}

/** How the client reads an environment variable as a switch. Undefined if it says neither on nor off. */
export function switchValue(value: string | undefined): boolean | undefined {
  const word = value?.trim().toLowerCase() ?? '';
  if (['1', 'true', 'yes', 'on'].includes(word)) return true;
  return ['0', 'false', 'no', 'off'].includes(word) ? false : undefined;
}

export const PROJECT_DIR_VARIABLE = 'CLAUDE_CODE_PROJECT_DIR_NAME';

/**
 * The folder name that replaces the project key, if the launch's variables give a valid one. The client uses it only if
 * CLAUDE_CONFIG_DIR is set too, and ignores it in a settings file's `env`.
 */
export function namedProjectDir(variables: Readonly<Record<string, string | undefined>>): string | undefined {
  const name = variables[PROJECT_DIR_VARIABLE] ?? '';
  const isValid = /^[\w-]{1,64}$/.test(name) && !/^(?:con|prn|aux|nul|com\d|lpt\d)$/i.test(name);
  return isValid && variables.CLAUDE_CONFIG_DIR ? name : undefined;
}

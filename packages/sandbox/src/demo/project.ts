import { createSandbox, type Sandbox } from '../index.ts';
import { MARKER } from './fleet.ts';

const THINGS = [
  'parcel',
  'route',
  'depot',
  'driver',
  'vehicle',
  'customer',
  'invoice',
  'refund',
  'label',
  'pickup',
  'zone',
  'tariff',
];
const each = (lines: (thing: string) => string) => THINGS.map(lines).join('\n');

const INSTRUCTIONS = `# Parcels

A service that books, routes and bills parcel deliveries.

## Commands

\`\`\`sh
make test    # unit tests
make check   # lint and types
make dev     # the API and the web app, on a local database
\`\`\`

## Rules

- Never log an address or a phone number.
- Every change to the schema must come with a migration.
- Ask before you delete a branch.

## Conventions

- **Language:** TypeScript, strict.
- Amounts are whole cents, and times are UTC.
- Name a test after the behaviour that it shows.

## Delegation

You lead the work. Split a task into steps, hand each to one subagent, and check what comes back.

${each((thing) => `- For work on a ${thing}, brief \`builder\` with the ticket and the failing test. Have \`reviewer\` read the diff, then tell the user in two lines what changed.`)}

## Session start

1. Read \`TODO.md\`, and say which item is next.
2. Look at the open pull requests, and at the last run of CI.
3. Tell the user what is waiting for them.

## Data model

Each table has an \`id\`, a \`created_at\` and an \`updated_at\`. Do not rename a column that the reports read.

| Table | Column | Holds |
|---|---|---|
${each((thing) => ['state', 'account_id', 'reference', 'closed_at'].map((column) => `| \`${thing}s\` | \`${column}\` | the ${column.replace('_', ' ')} of one ${thing}, as the depot last reported it |`).join('\n'))}

## API reference

| Route | Does | Answers |
|---|---|---|
${each((thing) =>
  [
    ['GET', 'lists', 200],
    ['POST', 'creates', 201],
    ['PATCH', 'changes', 200],
    ['DELETE', 'archives', 204],
    ['PUT', 'replaces', 200],
  ]
    .map(
      ([verb, does, code]) =>
        `| \`${verb} /v2/${thing}s\` | ${does} the ${thing}s of the account that the token belongs to | ${code}, or a problem document with the reason |`,
    )
    .join('\n'),
)}

## Web app (web/)

${each((thing) => `- The ${thing} page is \`web/pages/${thing}.tsx\`. It loads through the shared client, and shows a skeleton while it waits for the first answer.`)}

## History

${each((thing) => `- The ${thing} module was split from the old monolith. Its tables kept their names, and its jobs moved to the shared queue.`)}
`;

const definition = (name: string, job: string, steps: number) =>
  `---\nname: ${name}\ndescription: ${job}\n---\n\n${job}\n\n${THINGS.slice(0, steps)
    .map((thing) => `- Where the task concerns a ${thing}, start from \`api/${thing}.ts\` and its tests.\n`)
    .join('')}`;

/** The commonest layout: one agent with a long CLAUDE.md, and subagents that each inherit all of it. */
export const createProjectDemo = (): Sandbox =>
  createSandbox(
    {
      [`../${MARKER}`]: '',
      'CLAUDE.md': INSTRUCTIONS,
      '.claude/agents/builder.md': definition('builder', 'Makes one change, with its tests.', 12),
      '.claude/agents/reviewer.md': definition(
        'reviewer',
        'Reads a diff, and lists what is wrong with it.',
        6,
      ),
      '.claude/agents/scout.md': definition('scout', 'Finds where something is in the code.', 0),
      ...Object.fromEntries(
        THINGS.flatMap((thing) => [
          [`api/${thing}.ts`, ''],
          [`web/pages/${thing}.tsx`, ''],
        ]),
      ),
    },
    { repoName: 'parcels' },
  );

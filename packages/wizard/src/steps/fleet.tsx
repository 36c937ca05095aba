import { listOf, plural } from '@memfleet/base/files';
import type { Failure } from '@memfleet/views/failure';
import { bold, dim, type Line, yellow } from '@memfleet/views/text';
import { useState } from 'react';
import { type Choices, withItem, withRename } from '../choices.ts';
import type { RosterAgent, RosterState } from '../engine/roster.ts';
import { bind } from '../ui/keys.tsx';
import { fit, useLayout } from '../ui/layout.tsx';
import { Screen } from '../ui/screen.tsx';
import { TextPrompt } from '../ui/text-prompt.tsx';
import { checkbox, clamp, useList } from '../ui/use-list.ts';
import { useWizard } from '../ui/wizard-context.ts';
import { defineStep } from './step.tsx';

export const fleetStep = defineStep({
  title: 'Fleet',
  doing: 'Looking for agents',
  help: [
    'An agent is a way of starting Claude Code: mostly a directory with a CLAUDE.md of its own. The root of the repo is always one.',
    'An unticked agent is left as it is, and so is one marked ? until you say how it starts. Tick a directory that was passed over, or press a, to count it as an agent.',
    "A name is what memfleet calls the agent and its new memory store. Renaming or adding one lists the agents in memfleet's config, as part of the plan.",
    'Nothing is written until you answer y in the Review step.',
  ],
  load: ({ engine, choices }) => engine.roster(choices),
  View: FleetView,
});

type Entry = RosterAgent | RosterState['passedOver'][number];
const isAgent = (entry: Entry | undefined): entry is RosterAgent => entry !== undefined && 'name' in entry;
const LAYOUT_FIRST = 'Press l first, to say how the agents marked ? start.';
const LAYOUTS = {
  'launch-dir': 'You start claude in the directories marked ?.',
  'config-dir': 'You start claude in the root, with CLAUDE_CONFIG_DIR set to those marked ?.',
};

function FleetView({ data }: { data: RosterState }) {
  const { engine, session, choices, choose, next } = useWizard();
  const { wrap, width, height } = useLayout();
  const [roster, setRoster] = useState(data);
  const [asking, setAsking] = useState<'name' | 'dir' | 'openclaw'>();
  const [notice, setNotice] = useState<string>();
  const list = useList<Entry>([...roster.agents, ...roster.passedOver]);
  const { current } = list;
  const names = roster.agents.map(({ name }) => name);
  const asksLayout = roster.agents.some(({ mayBeConfigDir }) => mayBeConfigDir);
  const ticked = choices.agent ?? names;
  const isUnclear = ({ mayBeConfigDir }: RosterAgent) => mayBeConfigDir && !choices.layout;
  const isIn = (agent: RosterAgent, among = ticked) => among.includes(agent.name) && !isUnclear(agent);

  /** Keeps a choice only once the planner has accepted it. An agent that it adds is ticked. */
  async function propose(proposed: Choices) {
    if (roster.agents.some(isUnclear)) throw { code: 'usage', message: LAYOUT_FIRST } satisfies Failure;
    const changed = await engine.roster({ ...proposed, agent: undefined });
    const isNew = ({ formerName }: RosterAgent) =>
      !roster.agents.some((agent) => agent.formerName === formerName);
    const still = changed.agents.filter(
      (agent) => isNew(agent) || (proposed.agent?.includes(agent.name) ?? true),
    );
    choose({
      ...proposed,
      agent:
        still.length < changed.agents.length && still.length > 0 ? still.map(({ name }) => name) : undefined,
    });
    // The undo history may have an agent's old name.
    session.ownerHistory.length = 0;
    setRoster(changed);
    setAsking(undefined);
  }
  const add = (dir: string) => propose({ ...choices, addAgent: withItem(choices.addAgent, dir, true) });

  async function toggle() {
    setNotice(undefined);
    if (!isAgent(current)) return current && add(current.dir);
    if (isUnclear(current)) return setNotice(LAYOUT_FIRST);
    if (current.addedAs !== undefined)
      return propose({
        ...withRename(choices, current, current.formerName),
        addAgent: withItem(choices.addAgent, current.addedAs, false),
      });
    const now = names.filter((name) => ticked.includes(name) !== (name === current.name));
    if (!roster.agents.some((agent) => isIn(agent, now)))
      return setNotice('At least one agent has to stay ticked.');
    choose({ ...choices, agent: now.length < names.length ? now : undefined });
  }

  const cancel = () => setAsking(undefined);
  if (asking === 'dir')
    return (
      <TextPrompt
        question="Which directory does the agent start in, from the root of the repo?"
        onAnswer={add}
        onCancel={cancel}
      />
    );
  if (asking === 'name' && isAgent(current))
    return (
      <TextPrompt
        question={`What should ${current.name} be called?`}
        onAnswer={(name) => propose(withRename(choices, current, name))}
        onCancel={cancel}
      />
    );
  if (asking === 'openclaw')
    return (
      <TextPrompt
        question="Where is your OpenClaw directory? You will see a plan before anything is written."
        initial="~/.openclaw"
        onAnswer={async (given) =>
          session.end({ instead: { command: 'port', source: await engine.openClawDir(given) } })
        }
        onCancel={cancel}
      />
    );

  const tryDemo = () => session.end({ instead: { command: 'demo' } });
  const addKey = bind('a', 'add', () => setAsking('dir'));
  const offers = [
    bind('d', 'try the demo', tryDemo),
    bind('o', 'port from OpenClaw', () => setAsking('openclaw')),
  ];
  if (!roster.hasFleet)
    return (
      <Screen
        rows={wrap(...noFleetView(roster))}
        keys={[
          bind('Enter', 'try the demo', tryDemo),
          { keys: ['d'], run: tryDemo },
          offers[1],
          bind('a', 'add an agent', addKey.run),
        ]}
      />
    );

  const goOn = () => (roster.agents.some((agent) => isIn(agent)) ? next() : setNotice(LAYOUT_FIRST));
  const intro = wrap(
    [bold(`${plural(names.length, 'agent')} in `), bold(roster.root), roster.isDemo ? ', a demo' : ''],
    names.length > 1
      ? 'Untick any to leave alone. Nothing is written until you say so in Review.'
      : 'That is the root alone: no directory below it looks like an agent.',
    ...(asksLayout
      ? [
          choices.layout
            ? LAYOUTS[choices.layout]
            : yellow(
                'Those marked ? have a settings.json beside their CLAUDE.md, which is read only if that directory is CLAUDE_CONFIG_DIR. Press l to say how you start them, or Enter to leave them alone.',
              ),
        ]
      : []),
    '',
  );
  const nameWidth = clamp(Math.max(...names.map((name) => name.length)) + 2, 11, Math.floor(width / 4));
  const dirWidth = Math.floor((width - nameWidth) * 0.42);
  const draw = (entry: Entry): Line => [
    checkbox(isAgent(entry) && isIn(entry)),
    isAgent(entry)
      ? fit(entry.name + (entry.mayBeConfigDir ? ' ?' : ''), nameWidth)
      : dim(fit('not counted', nameWidth)),
    ` ${fit(entry.dir, dirWidth, 'start')} `,
    dim(entry.reason),
  ];
  return (
    <Screen
      rows={[...intro, ...list.rows(height - intro.length, draw)]}
      status={notice && yellow(notice)}
      keys={[
        bind('Enter', 'next', goOn),
        list.keys,
        bind('Space', 'tick', () => toggle().catch(({ message }: Failure) => setNotice(message))),
        isAgent(current) && bind('r', 'rename', () => setAsking('name')),
        addKey,
        asksLayout &&
          bind('l', 'how they start', () => {
            setNotice(undefined);
            choose({ ...choices, layout: choices.layout === 'config-dir' ? 'launch-dir' : 'config-dir' });
          }),
        ...(names.length === 1 ? offers : []),
      ]}
    />
  );
}

const noFleetView = ({ root, passedOver }: RosterState): Line[] => [
  bold(`There are no agents in ${root}`),
  '',
  'memfleet looked for a CLAUDE.md or .claude/ there, and below it for directories with a CLAUDE.md that:',
  '  • are under agents/,',
  '  • have their own .claude/settings.json,',
  '  • have a persona file such as SOUL.md, or',
  '  • have had sessions started in them.',
  ...(passedOver.length > 0
    ? [
        `It passed over ${listOf(
          passedOver.map(({ dir, reason }) => `${dir} (${reason})`),
          2,
        )}.`,
      ]
    : []),
  '',
  'Run it in the repo that your agents start from, or try it on a generated demo fleet in a temp dir.',
];

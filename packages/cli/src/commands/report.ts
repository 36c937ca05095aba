import { groupBy, listOf, MemfleetError } from '@memfleet/base/files';
import {
  type Agent,
  assertSomethingToRead,
  CHANNELS,
  DEFAULT_SUBAGENT,
  type Fleet,
  showPath,
} from '@memfleet/model';
import { clientNamed } from '@memfleet/model/clients';
import {
  clientTableOf,
  type ReportOptions,
  report,
  reportClient,
  reportUsage,
  type ShownBlock,
  showContext,
} from '@memfleet/report';
import { sectionsOf } from '@memfleet/slim';
import { clientSections, clientTableSection } from '@memfleet/views/clients';
import { asMarkdown, asText, withFleetArgs } from '@memfleet/views/document';
import { sizesSection } from '@memfleet/views/places';
import { agentSection } from '@memfleet/views/report-agent';
import { summarySections } from '@memfleet/views/report-summary';
import { cyan, indented, type Line, sections, yellow } from '@memfleet/views/text';
import { usageSections } from '@memfleet/views/usage';
import type { CommonFlags } from '../flags.ts';
import { launchDirsOf } from '../launch-dirs.ts';
import { openFleet, warnIfInterrupted } from '../open-fleet.ts';
import { print, printJson } from '../terminal/output.ts';
import { progressBar } from '../terminal/progress.ts';
import { type PageFlags, writePage } from './report-page.ts';

interface ReportFlags extends CommonFlags, ReportOptions, PageFlags {
  show?: 'main' | 'subagent';
  subagent?: string;
  sections?: boolean;
  usage?: boolean;
  changed?: Date;
  client?: string;
}

export async function run(dir: string | undefined, flags: ReportFlags): Promise<void> {
  assertFlagsFitFormat(flags);
  const { fleet, location } = await openFleet(dir, flags);
  if (flags.client !== undefined)
    return showClient(fleet, flags.client, launchDirsOf(fleet, dir, flags), flags);
  assertSomethingToRead(fleet);
  warnIfInterrupted(location);
  if (flags.show || flags.subagent) return show(fleet, flags);
  const result = report(fleet, flags);
  const readUsage = () =>
    reportUsage(fleet, {
      since: flags.since,
      changed: flags.changed,
      onProgress: progressBar('Reading transcripts'),
    });
  if (flags.format === 'html') return writePage(fleet, result, readUsage(), flags);
  const usage = flags.usage ? readUsage() : undefined;
  const bySection = flags.sections ? sectionsOf(fleet) : undefined;
  const tables = launchDirsOf(fleet, dir, flags).flatMap(
    (launchDir) => clientTableOf(fleet, launchDir) ?? [],
  );
  const clients = tables.length > 0 ? tables : undefined;
  // The bill shows which savings really pay, so advice that goes by size alone is dropped unless the bill has it too.
  const moves = result.moves.filter(
    ({ command, fixesLoss }) =>
      fixesLoss || (usage?.bill?.advice.some((one) => one.command === command) ?? true),
  );
  if (flags.format === 'json') return printJson({ ...result, moves, sections: bySection, usage, clients });
  const shown = (path: string) => showPath(fleet, path);
  const fleetArgs = location.commandLine('report').slice('memfleet report'.length);
  const document =
    (bySection && [sizesSection(bySection)]) ??
    (usage && usageSections(usage, moves, shown, fleetArgs)) ??
    withFleetArgs(
      [
        ...summarySections(result, fleetArgs),
        ...result.agents.map((agent) => agentSection(agent, shown)),
        ...tables.map((table) => clientTableSection(table, shown)),
      ],
      fleetArgs,
    );
  print(flags.format === 'markdown' ? asMarkdown(document) : asText(document));
}

function showClient(fleet: Fleet, name: string, launchDirs: string[], { format }: ReportFlags): void {
  const reports = launchDirs.map((launchDir) => reportClient(fleet, clientNamed(name), launchDir));
  const document = reports.flatMap((one) => clientSections(one, (path) => showPath(fleet, path)));
  if (format === 'json') printJson({ root: fleet.root, client: name, launches: reports });
  else print(format === 'markdown' ? asMarkdown(document) : asText(document));
}

function assertFlagsFitFormat({
  client,
  format,
  out,
  withText,
  show: thread,
  subagent,
  sections: bySection,
}: ReportFlags): void {
  const refuse = (cause: string, nextStep: string) => new MemfleetError(cause, { code: 'usage', nextStep });
  if (format !== 'html' && (out || withText))
    throw refuse('--out and --with-text are for the page', 'Add --format html.');
  if (format === 'html' && client)
    throw refuse('the page is of Claude Code alone', 'Leave out --client or --format html.');
  if (format === 'html' && (thread || subagent || bySection))
    throw refuse('the page has every thread and section', 'Leave out --show, --subagent and --sections.');
}

function show(fleet: Fleet, flags: ReportFlags): void {
  if (fleet.selected.length > 1) {
    throw new MemfleetError('--show prints the text of one agent', {
      code: 'usage',
      nextStep: `Add --agent with one of ${listOf(
        fleet.selected.map(({ name }) => name),
        20,
      )}.`,
    });
  }
  const agent = fleet.selected[0] as Agent;
  const subagent = flags.show === 'main' ? undefined : (flags.subagent ?? DEFAULT_SUBAGENT);
  const blocks = showContext(fleet, agent, subagent);
  if (flags.format === 'json') {
    printJson({ agent: agent.name, subagent, blocks });
    return;
  }

  // A listing's entries stand together, under one header.
  const groups = groupBy(blocks, (block) => (CHANNELS[block.channel].entry ? block.channel : block));
  const lines = sections(
    [...groups.values()].map((group): Line[] => {
      const { channel, path, note } = group[0] as ShownBlock;
      const source = CHANNELS[channel].entry ? '' : `: ${showPath(fleet, path)}${note ? ` (${note})` : ''}`;
      return [
        cyan(`━━ ${CHANNELS[channel].label}${source}`),
        ...group.flatMap(({ text, cut }) => [
          ...(text?.split(/\r?\n/) ?? []),
          ...(cut ? [yellow(`✂ CUT: ${cut}`)] : []),
        ]),
      ];
    }),
  );
  // Indented and not fenced, because the text itself could close a fence.
  print(flags.format === 'markdown' ? indented(lines, '    ') : lines);
}

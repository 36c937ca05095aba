import { listOf, MemfleetError } from '@memfleet/files';
import {
  type Agent,
  assertSomethingToRead,
  CHANNELS,
  DEFAULT_SUBAGENT,
  type Fleet,
  showPath,
} from '@memfleet/model';
import { type ReportOptions, report, showContext } from '@memfleet/report';
import { sectionsOf } from '@memfleet/slim';
import { asMarkdown, asText } from '@memfleet/views/document';
import { sizesSection } from '@memfleet/views/places';
import { agentSection } from '@memfleet/views/report-agent';
import { summarySections } from '@memfleet/views/report-summary';
import { cyan, indented, type Line, sections, yellow } from '@memfleet/views/text';
import type { CommonFlags } from '../flags.ts';
import { openFleet, warnIfInterrupted } from '../open-fleet.ts';
import { print, printJson } from '../terminal/output.ts';

interface ReportFlags extends CommonFlags, ReportOptions {
  show?: 'main' | 'subagent';
  subagent?: string;
  sections?: boolean;
}

export async function run(dir: string | undefined, flags: ReportFlags): Promise<void> {
  const { fleet, place } = await openFleet(dir, flags);
  assertSomethingToRead(fleet);
  warnIfInterrupted(place);
  if (flags.show || flags.subagent) return show(fleet, flags);
  const result = report(fleet, flags);
  const bySection = flags.sections ? sectionsOf(fleet) : undefined;
  if (flags.format === 'json') return printJson({ ...result, sections: bySection });
  const document = bySection
    ? [sizesSection(bySection)]
    : [
        ...summarySections(result),
        ...result.agents.map((agent) => agentSection(agent, (path) => showPath(fleet, path))),
      ];
  print(flags.format === 'markdown' ? asMarkdown(document) : asText(document));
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

  const lines = sections(
    blocks.map(({ channel, path, text, cut, note }): Line[] => [
      cyan(`━━ ${CHANNELS[channel].label}: ${showPath(fleet, path)}${note ? ` (${note})` : ''}`),
      ...(text?.split(/\r?\n/) ?? []),
      ...(cut ? [yellow(`✂ CUT: ${cut}`)] : []),
    ]),
  );
  // An indented block is one that no text inside it can close.
  print(flags.format === 'markdown' ? indented(lines, '    ') : lines);
}

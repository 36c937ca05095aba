import { groupBy, unique } from '@memfleet/base/files';
import { contextOf, type Fleet } from '@memfleet/model';

/** For each agent, the text of its role and of the instruction files that not every agent is given. */
export function ownInstructions(fleet: Fleet): string[] {
  const given = fleet.agents.map((agent) => {
    const context = contextOf(fleet, agent);
    const documents = context.instructionsThroughPointers().map(({ document }) => document?.text);
    return unique([context.role?.prompt, ...documents.reverse()]).filter((text) => text !== undefined);
  });
  const readers = groupBy(given.flat(), (text) => text);
  return given.map((texts) => texts.filter((text) => readers.get(text)?.length !== given.length).join('\n'));
}

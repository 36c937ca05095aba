import type { Agent, Instruction } from '@memfleet/model';

/** One agent's view of one import. */
export interface Use {
  agent: Agent;
  file: Instruction & Required<Pick<Instruction, 'importedBy'>>;
}

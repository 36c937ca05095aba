import type { AgentUsage, Picture } from '@memfleet/report';

/** All of the user's data that the page contains. */
export interface PageData extends Picture {
  project: string;
  clientVersion: string;
  moves: { command: string; why: string }[];
  usage: {
    since: string;
    days: AgentUsage['measured']['days'];
  };
}

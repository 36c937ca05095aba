import type { AgentUsage, Picture } from '@memfleet/report';

/** All that the page has of the user's. */
export interface PageData extends Picture {
  project: string;
  clientVersion: string;
  moves: { command: string; why: string }[];
  usage: {
    since: string;
    days: AgentUsage['measured']['days'];
  };
}

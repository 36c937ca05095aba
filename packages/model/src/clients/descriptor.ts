import type { ClientFacts } from './facts.ts';
import type { Recording } from './recording.ts';
import type { Walk } from './walk.ts';

export interface ClientDescriptor extends ClientFacts {
  /** Records in the walk what the client loads, in the client's order. */
  load(walk: Walk): void;
}

/** A client other than Claude Code. `recording` says how to probe it. */
export interface OtherClient extends ClientDescriptor {
  recording: Recording;
}

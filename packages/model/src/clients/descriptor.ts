import type { ClientFacts } from './facts.ts';
import type { Recording } from './recording.ts';
import type { Walk } from './walk.ts';

export interface ClientDescriptor extends ClientFacts {
  /** Tells the walk what the client finds, in its order. */
  load(walk: Walk): void;
}

/** A client other than Claude Code, which has a probe of its own. */
export interface OtherClient extends ClientDescriptor {
  recording: Recording;
}

import { MemfleetError } from '@memfleet/base/files';

/** Only the user can say which fleet is this project's. */
export class FleetQuestion extends MemfleetError {
  /** The fleets that may be, and an id under which the project would stay apart. */
  readonly answers: { join: string[]; start?: string };

  constructor(cause: string, nextStep: string, answers: FleetQuestion['answers']) {
    super(cause, { code: 'needs-answer', nextStep });
    this.answers = answers;
  }
}

import { MemfleetError } from '@memfleet/base/files';

/** Only the user can say which fleet is this project's. */
export class FleetQuestion extends MemfleetError {
  /** `join` has the fleets that may be this project's, and `start` an id for a separate fleet. */
  readonly answers: { join: string[]; start?: string };

  constructor(cause: string, nextStep: string, answers: FleetQuestion['answers']) {
    super(cause, { code: 'needs-answer', nextStep });
    this.answers = answers;
  }
}

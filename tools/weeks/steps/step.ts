import type { Checkout } from '../account.ts';
import type { World } from '../world.ts';

/** A step as data. It names what it works on, so that it means the same when others are left out. */
export interface Choices {
  /** Names what the step makes: step 3 saves the memory `m3`. */
  id: number;
  /** An agent, or `root`. */
  who?: string;
  /** A second agent, or a new name. */
  to?: string;
  memory?: string;
  /** Picks one of the step's forms. The plainest is 0. */
  form?: number;
}

/** Returns false, and changes nothing, if the step is not possible now. */
export type Act = (world: World, checkout: Checkout, choices: Choices) => boolean | Promise<boolean>;

export const formOf = <Form>({ form = 0 }: Choices, forms: readonly Form[]): Form =>
  forms[form % forms.length] as Form;

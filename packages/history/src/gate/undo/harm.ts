/** A reason to stop an undo. */
export interface Harm {
  store: string;
  words: string;
  /** What the user can do about it, other than keep the change. */
  cure?: string;
}

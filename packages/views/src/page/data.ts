/** All of the user's data that the page contains. The script draws it, and works out no figure of its own. */
export interface PageData {
  project: string;
  about: string;
  holdsText: boolean;
  warnings: Sentence[];
  chapters: Chapter[];
}

/** Words, with the commands and settings in them set apart. */
export type Sentence = (string | { code: string })[];

export interface Chapter {
  id: string;
  title: string;
  /** The short answer to its title, for the top of the page. */
  answer?: { lead: string; rest: Sentence };
  parts: Part[];
}

export type Part =
  | { note: Sentence }
  | { table: Table }
  | { days: Table }
  | { steps: Step[]; title?: string }
  | { threads: Threads }
  | { matrix: Table };

/** The text is what shows, and the value is what sorts. `null` is unknown, and sorts last. */
export interface Cell {
  text: string;
  value?: number | null;
  isAlarming?: boolean;
}

export interface Row {
  name: string;
  detail?: string;
  cells: Cell[];
  /** A length for each of the table's `series`. */
  bar?: number[];
  link?: string;
  /** Only with `--with-text`. */
  text?: string;
}

export interface Table {
  title: string;
  note?: string;
  /** The column headings. The first is for the rows' names. */
  heads: string[];
  rows: Row[];
  total?: Row;
  /** What the colours of the bars stand for. */
  series?: string[];
}

export interface Step {
  /** The command to paste, or what stands in its place. */
  action: { command: string } | { instead: string };
  /** What it saves or costs. */
  figure: string;
  /** The text that it is about. */
  subject?: string;
  why: Sentence;
}

export interface Threads {
  /** Each row links to the `id` of one of `insides`. */
  table: Table;
  /** Threads share most of their pieces, so each of `insides` has only indexes into this list. */
  pieces: Piece[];
  insides: { id: string; title: string; summary: string; caps: Cap[]; pieces: number[] }[];
}

export interface Piece extends Row {
  /** Pieces of one group lie together in the map. */
  group: string;
  bar: number[];
}

export interface Cap {
  name: string;
  text: string;
  share: number;
}

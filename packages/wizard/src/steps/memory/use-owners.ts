import { useWizard } from '../../ui/wizard-context.ts';

interface Owners {
  /** One choice, however many memories it covers. */
  assign(owners: [key: string, owners: string[]][], said: string): void;
  undo: (() => void) | undefined;
}

/** Owners as choices that can be taken back one by one. `say` tells the user what happened. */
export function useOwners(say: (message: string) => void): Owners {
  const { session, choices, choose } = useWizard();
  const history = session.ownerHistory;
  const last = history.at(-1);
  return {
    assign(owners, said) {
      history.push({ said, before: owners.map(([key]) => [key, choices.owners?.[key]]) });
      choose({ ...choices, owners: { ...choices.owners, ...Object.fromEntries(owners) } });
      say(said);
    },
    undo:
      last &&
      (() => {
        history.pop();
        const owners = { ...choices.owners };
        for (const [key, before] of last.before) {
          if (before) owners[key] = before;
          else delete owners[key];
        }
        choose({ ...choices, owners });
        say(`Undone: ${last.said}`);
      }),
  };
}

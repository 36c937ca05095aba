import { groupBy, listOf, shellWord, sumOf, unique } from '@memfleet/base/files';
import { type Agent, CHANNELS, type Fleet } from '@memfleet/model';
import { hasBriefs, sparingsOf } from '@memfleet/slim';
import type { Origin } from './bill.ts';
import { type Ledger, payersIn } from './ledger.ts';
import type { Saving } from './savings.ts';
import { textsToday } from './today.ts';

interface Text {
  about: Origin;
  paid: { agent: Agent; subagent: string | null; usd: number }[];
}

const usdOf = (paid: { usd: number }[]) => sumOf(paid, ({ usd }) => usd);

/** Advice for each text that still loads: a command if that saves at least `least` dollars, else an edit by hand. */
export function curesOf(fleet: Fleet, ledgers: Ledger[], least: number): Saving[] {
  const texts = textsStillLoaded(fleet, ledgers);
  const heavy = texts.filter(
    ({ about, paid }) =>
      CHANNELS[about.channel].holds === 'instructions' &&
      usdOf(paid.filter(({ subagent }) => subagent)) >= least,
  );
  const sparings = sparingsOf(
    fleet,
    heavy.map(({ about }) => ({ path: about.path ?? '', heading: about.section ?? '' })),
  );
  const cureOf = (text: Text): Saving => {
    const { id, briefs = [] } = sparings[heavy.indexOf(text)] ?? {};
    const spared = text.paid.filter(({ agent, subagent }) =>
      briefs.some((brief) => brief.subagent === subagent && brief.agents.includes(agent.name)),
    );
    if (usdOf(spared) < least) return byHand(text);
    const types = unique(spared.flatMap(({ subagent }) => subagent ?? []));
    return {
      command: `memfleet slim --to ${shellWord(`${id}=main`)}`,
      why: `keeps that section from ${listOf(types, 3)}, if ${types.length > 1 ? 'they' : 'it'} can do without${hasBriefs(fleet) ? '' : ', and writes the first briefs'}`,
      about: text.about,
      usd: usdOf(spared),
    };
  };
  // A file or a listing may be heavy although none of its sections is.
  return [...groupBy(texts, ({ about }) => `${about.channel}\0${about.path}`).values()].flatMap((own) => {
    const cures = own.map(cureOf).filter(({ usd }) => usd >= least);
    const about = { ...(own[0] as Text).about, section: null };
    return cures.length > 0 ? cures : byHand({ about, paid: own.flatMap(({ paid }) => paid) });
  });
}

const byHand = ({ about, paid }: Text): Saving =>
  about.channel === 'memory-instructions'
    ? {
        command: null,
        why: 'remove `memory:` from the definition, if it needs no memory of its own',
        about,
        usd: usdOf(paid),
      }
    : {
        command: null,
        why: `cut ${CHANNELS[about.channel].holds === 'listing' ? 'the descriptions to half their' : 'it to half its'} size`,
        about,
        usd: usdOf(paid) / 2,
      };

function textsStillLoaded(fleet: Fleet, ledgers: Ledger[]): Text[] {
  const uses = payersIn(ledgers)
    .flatMap(({ agent, account }) =>
      agent
        ? textsToday(fleet)(agent)(account).map((text) => ({ ...text, agent, subagent: account.subagent }))
        : [],
    )
    .filter(({ about }) => CHANNELS[about.channel].holds !== 'git-state');
  return [...groupBy(uses, ({ key }) => key).values()].map((paid) => ({
    about: paid[0]?.about as Origin,
    paid,
  }));
}

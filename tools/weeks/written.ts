// A history as one line of text. Each step is its kind, then any of `at=`, `who=`, `to=`, `memory=` and `form=`. Step 3
// saves `m3`, or makes `blog3`.
import type { Kind, Step } from './steps/index.ts';

export function stepsOf(text: string): Step[] {
  return text.split('; ').map((step, index) => {
    const [kind, ...rest] = step.split(' ');
    const { form = 0, ...choices } = Object.fromEntries(rest.map((pair) => pair.split('=')));
    return { at: 'A/shop', ...choices, kind: kind as Kind, id: index + 1, form: Number(form) };
  });
}

export function textOf(steps: Step[]): string {
  const numberOf = (id: string) => steps.findIndex((step) => step.id === Number(id)) + 1;
  return steps
    .map(({ kind, id: _, ...choices }) => [
      kind,
      ...Object.entries(choices).flatMap(([name, value]) =>
        value && value !== 'A/shop' ? `${name}=${value}` : [],
      ),
    ])
    .map((words) => words.join(' ').replace(/(?<=\b(?:m|blog|again))\d+/g, (id) => String(numberOf(id))))
    .join('; ');
}

import { render } from 'preact';
import type { PageData, Part } from '../data.ts';
import { Days } from './days.tsx';
import { Matrix } from './matrix.tsx';
import { Steps } from './steps.tsx';
import { SortableTable } from './table.tsx';
import { Threads } from './threads.tsx';
import { Words } from './words.tsx';

function draw(part: Part) {
  if ('table' in part) return <SortableTable table={part.table} />;
  if ('days' in part) return <Days table={part.days} />;
  if ('steps' in part) return <Steps {...part} />;
  if ('threads' in part) return <Threads threads={part.threads} />;
  if ('matrix' in part) return <Matrix table={part.matrix} />;
  return (
    <p class="note">
      <Words of={part.note} />
    </p>
  );
}

function Page({ project, about, warnings, chapters }: PageData) {
  return (
    <>
      <h1>{project}</h1>
      <p class="note">{about}</p>
      <nav aria-label="The answers in short">
        {chapters.map(
          ({ id, title, answer }) =>
            answer && (
              <div key={id}>
                <a href={`#${id}`}>{title}</a>
                <strong>{answer.lead}</strong>
                <Words of={answer.rest} />
              </div>
            ),
        )}
      </nav>
      {warnings.length > 0 && (
        <ul class="warnings" aria-label="Warnings">
          {[...warnings.entries()].map(([index, warning]) => (
            <li key={index}>
              <Words of={warning} />
            </li>
          ))}
        </ul>
      )}
      {chapters.map(({ id, title, parts }) => (
        <section key={id} id={id}>
          <h2>{title}</h2>
          {parts.map(draw)}
        </section>
      ))}
    </>
  );
}

const data: PageData = JSON.parse(document.getElementById('data')?.textContent ?? '');
document.title = `${data.project}: ${document.title}`;
render(<Page {...data} />, document.querySelector('main') as HTMLElement);

// Who would come: a hundred figures, and the shares in the whole sample.
import { useState, type ReactNode } from 'react';
import type { AgentDescription } from '../../../index.ts';
import { BarRow, DistributionPlot, percent } from '../controls/bars.tsx';
import { useWorkspace } from '../files/workspace.ts';
import { coloursOf, type Colours } from '../shell/look.ts';
import { useView } from '../shell/view.ts';
import type { Part } from '../text/part.ts';
import { crowdParts } from '../world/items.ts';
import { Character } from './profile.ts';
import { demographicOf, useSample, type Sample } from './sample.ts';
import { sliceColour } from './slice-form.tsx';
import { labelColour } from './trait-form.tsx';

const [COLUMNS, ROWS] = [20, 5];
const FIGURE =
  'M4 0a2.100 2.100 0 110 4.200A2.100 2.100 0 014 0zM2.800 5h2.400A2 2 0 017.200 7v4.200H6V17H2v-5.800H.8V7a2 2 0 012-2z';

interface Grouping {
  title: string;
  groups: { name: string; colour: string }[];
  groupOf(person: AgentDescription): number;
}

function groupingsOf(crowd: Part, colours: Colours): Grouping[] {
  const character = Character.ofCrowd(crowd);
  const slices = character.entries('slices').map((slice): Grouping => {
    const names = slice.at('demographics').entries.map(({ name }) => name);
    const groups = [...names, 'the rest'].map((name, i) => ({ name, colour: sliceColour(colours, i, names.length) }));
    return { title: slice.name, groups, groupOf: (person) => demographicOf(person, names) };
  });
  const labelled = character
    .entries('traits')
    .filter(({ entries }) => entries.length > 1 && entries.every(({ text }) => text.includes('%')));
  const traits = labelled.map(({ name: title, entries }): Grouping => ({
    title,
    groups: entries.map(({ name }, i) => ({ name, colour: labelColour(colours, name, i) })),
    groupOf: ({ attributes }) => entries.findIndex(({ name }) => name === String(attributes[title])),
  }));
  return [...traits.slice(0, 1), ...slices.filter(({ groups }) => groups.length > 1), ...traits.slice(1)];
}

function Figures({ sample, grouping }: { sample: Sample; grouping?: Grouping }): ReactNode {
  const sorted = sample.toSorted((a, b) => (grouping ? grouping.groupOf(a) - grouping.groupOf(b) : 0));
  return (
    <svg className="figures" viewBox={`0 0 ${11 * COLUMNS} ${21 * ROWS}`} aria-hidden>
      {Array.from({ length: COLUMNS * ROWS }, (_, i) => {
        const person = sorted[Math.floor(((i + 0.5) * sorted.length) / (COLUMNS * ROWS))];
        const size = person.attributes.age === 'child' ? 0.75 : 1;
        const transform = `translate(${11 * Math.floor(i / ROWS) + 4 * (1 - size)} ${21 * (i % ROWS) + 17 * (1 - size)}) scale(${size})`;
        return (
          <path
            key={i}
            d={FIGURE}
            transform={transform}
            fill={grouping?.groups[grouping.groupOf(person)]?.colour ?? 'var(--accent)'}
          />
        );
      })}
    </svg>
  );
}

export function Preview(): ReactNode {
  useWorkspace();
  const [colours, crowd, sample] = [useView(coloursOf), crowdParts()[useView((state) => state.crowd)], useSample()];
  const [chosen, choose] = useState<string>();
  if (!crowd || sample.length === 0) return null;
  const groupings = groupingsOf(crowd, colours);
  const shown = groupings.find(({ title }) => title === chosen) ?? groupings[0];
  return (
    <section className="preview" aria-label="Who would come">
      <div>
        <h3>
          Who would come <small>a sample of {sample.length}</small>
        </h3>
        <Figures sample={sample} grouping={shown} />
      </div>
      <div className="groupings">
        {groupings.map((grouping) => (
          <div key={grouping.title}>
            <button
              aria-pressed={grouping === shown}
              title="Colour the figures by this"
              onClick={() => choose(grouping.title)}
            >
              {grouping.title}
            </button>
            <ul>
              {grouping.groups.map(({ name, colour }, i) => {
                const share = sample.filter((person) => grouping.groupOf(person) === i).length / sample.length;
                return (
                  (share > 0 || name !== 'the rest') && (
                    <BarRow key={name} {...{ name, colour, share }}>
                      {percent(share)}
                    </BarRow>
                  )
                );
              })}
            </ul>
          </div>
        ))}
        <div>
          <h4>Speed, m/s</h4>
          <DistributionPlot name="speed" values={sample.map(({ attributes }) => Number(attributes.speed))} />
        </div>
      </div>
    </section>
  );
}

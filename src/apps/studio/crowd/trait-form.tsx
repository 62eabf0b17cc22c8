// One trait: a picture of how it is drawn, and its fields.
import { Trash2 } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { FAMILIES, readDistribution } from '../../../format.ts';
import { DistributionPlot, percent, ShareBar } from '../controls/bars.tsx';
import { Branch } from '../controls/buttons.tsx';
import { Adder, Field, Numbers, Select, Slider } from '../controls/fields.tsx';
import { coloursOf, type Colours } from '../shell/look.ts';
import { useView } from '../shell/view.ts';
import { isRecord } from '../text/data.ts';
import type { Part } from '../text/part.ts';
import { numberIn } from '../world/items.ts';
import { setShare, shareIn, type Character } from './profile.ts';

const DRAWS = 20_000;

const PARAMETERS: Record<string, string[]> = {
  normal: ['Mean', 'Deviation'],
  uniform: ['Least', 'Most'],
  lognormal: ['Mean', 'Deviation'],
  weibull: ['Scale', 'Shape'],
};

const formOf = (trait: Part): string =>
  isRecord(trait.value) ? (FAMILIES.find((family) => trait.at(family).exists) ?? 'shares') : 'fixed';

/** Another form round about the same value. */
function inForm(form: string, trait: Part): unknown {
  const mean = (readDistribution(trait.value)?.typical ?? numberIn(trait, 0)) || 0.5;
  const [middle, spread, low, high] = [1, 0.15, 0.5, 1.5].map((times) => Number((times * mean).toPrecision(3)));
  if (form === 'fixed') return formOf(trait) === 'shares' ? trait.entries[0]?.name : middle;
  if (form === 'shares') return { [trait.text || middle]: '100%' };
  const parameters = { uniform: [low, high], exponential: middle, weibull: [middle, 2] }[form];
  return { [form]: parameters ?? [middle, spread] };
}

export const labelColour = (colours: Colours, label: string, index: number): string =>
  colours.ages[['child', 'adult', 'elder'].indexOf(label)] ?? colours.crowds[index % colours.crowds.length];

function TraitPicture({ trait }: { trait: Part }): ReactNode {
  const colours = useView(coloursOf);
  const values = useMemo(() => readDistribution(trait.value)?.sample(DRAWS), [JSON.stringify(trait.value)]);
  if (values) return <DistributionPlot name={trait.name} values={values} />;
  if (formOf(trait) !== 'shares') return <code className="value">{trait.text}</code>;
  const total = trait.entries.reduce((sum, part) => sum + shareIn(part), 0);
  return (
    <ShareBar
      shares={trait.entries.map((part, i) => ({
        name: part.name,
        share: shareIn(part) / total,
        colour: labelColour(colours, part.name, i),
      }))}
    />
  );
}

function Shares({ trait }: { trait: Part }): ReactNode {
  const colours = useView(coloursOf);
  const total = trait.entries.reduce((sum, part) => sum + shareIn(part), 0) || 1;
  return (
    <>
      {trait.entries.map((part, i, all) => (
        <div className="line" key={part.name}>
          <span className="grow">{part.name}</span>
          <Slider
            label={`Share of ${part.name}`}
            value={Math.round((100 * shareIn(part)) / total)}
            range={[0, 100, 1]}
            shown={percent(shareIn(part) / total)}
            colour={labelColour(colours, part.name, i)}
            onChange={(value) => setShare(part, all.toSpliced(i, 1), value / 100, true)}
          />
        </div>
      ))}
      <Adder what="value" onAdd={(name) => trait.at(name).exists || trait.at(name).set('0%')} />
    </>
  );
}

export function TraitForm({ character, trait }: { character: Character; trait: Part }): ReactNode {
  const form = formOf(trait);
  const isDrawn = form !== 'fixed' && form !== 'shares';
  return (
    <Branch className="trait" title={<span>{trait.name}</span>} aside={<TraitPicture trait={trait} />}>
      <div className="fields three">
        <Select
          label="Drawn as"
          value={form}
          options={['fixed', 'shares', ...FAMILIES]}
          onChange={(next) => trait.set(inForm(next, trait))}
        />
        {form === 'fixed' && <Field label="Value" part={trait} />}
        {form === 'exponential' && <Field label="Mean" part={trait.at(form)} />}
        {form in PARAMETERS && <Numbers part={trait.at(form)} labels={PARAMETERS[form]} />}
        {isDrawn && <Field label="At least" part={trait.at('min')} />}
        {isDrawn && <Field label="At most" part={trait.at('max')} />}
        {form !== 'shares' && (
          <Field label="Drifts by" unit="rate" part={character.entry('drift', trait.name)} placeholder="0/min" />
        )}
      </div>
      {form === 'shares' && <Shares trait={trait} />}
      {!character.inherits('traits', trait.name) && (
        <button className="adder" onClick={() => trait.remove()}>
          <Trash2 /> Remove {trait.name}
        </button>
      )}
    </Branch>
  );
}

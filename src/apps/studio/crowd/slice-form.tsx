// One way of dividing a crowd, and its demographics.
import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { clamp } from '../../../geometry.ts';
import { percent, ShareBar } from '../controls/bars.tsx';
import { Branch, IconButton } from '../controls/buttons.tsx';
import { Adder, Check, Field, Slider, TextInput } from '../controls/fields.tsx';
import { coloursOf, type Colours } from '../shell/look.ts';
import { useView } from '../shell/view.ts';
import type { Part } from '../text/part.ts';
import { renameDemographic } from '../world/naming.ts';
import { CharacterForm } from './character-form.tsx';
import { Character, setShare, shareIn } from './profile.ts';
import { demographicOf, type Sample } from './sample.ts';

const isConditional = (demographic: Part): boolean => demographic.at('when').rows.length > 0;

export const sliceColour = ({ crowds, solid }: Colours, index: number, count: number): string =>
  index < count ? crowds[index % crowds.length] : solid;

/** Only those that are always there compete for the whole. */
function changeShare(demographic: Part, all: Part[], share: number): void {
  const rivals = isConditional(demographic)
    ? []
    : all.filter((other) => other.key !== demographic.key && !isConditional(other));
  setShare(
    demographic.at('share'),
    rivals.map((rival) => rival.at('share')),
    share,
    false,
  );
}

function DemographicForm({ part, all, colour }: { part: Part; all: Part[]; colour: string }): ReactNode {
  const share = shareIn(part.at('share'));
  const when = part
    .at('when')
    .rows.map(({ text }) => text)
    .join(', ');
  const title = (
    <>
      <i className="swatch round" style={{ background: colour }} />
      <span>
        {part.name} {when && <small title={when}>if {when}</small>}
      </span>
    </>
  );
  const slider = (
    <Slider
      label={`Share of ${part.name}`}
      value={Math.round(100 * share)}
      range={[0, 100, 1]}
      shown={percent(share)}
      colour={colour}
      onChange={(value) => changeShare(part, all, value / 100)}
    />
  );
  return (
    <Branch className="demographic" title={title} aside={slider}>
      <div className="fields">
        <TextInput label="Name" value={part.name} onCommit={(name) => renameDemographic(part, name)} />
        <Field label="Share" unit="share" part={part.at('share')} />
        <Field label="Only when" part={part.at('when')} placeholder="always" isList />
      </div>
      <CharacterForm character={new Character(part)} />
      <button className="adder" onClick={() => part.remove()}>
        <Trash2 /> Remove {part.name}
      </button>
    </Branch>
  );
}

interface SliceProps {
  slice: Part;
  isInherited: boolean;
  sample: Sample;
}

export function SliceForm({ slice, isInherited, sample }: SliceProps): ReactNode {
  const colours = useView(coloursOf);
  const all = slice.at('demographics').entries;
  const names = all.map(({ name }) => name);
  const written = all.map((part) => shareIn(part.at('share')));
  const taken = written.reduce((sum, share) => sum + share, 0);
  // A share that has a condition is not a share of everyone, so the sample tells what it comes to.
  const shares = [...names, 'the rest'].map((name, i) => {
    const sampled = sample.filter((person) => demographicOf(person, names) === i).length / (sample.length || 1);
    const share = all.some(isConditional) ? sampled : (written[i] ?? Math.max(0, 1 - taken));
    return { name, share, colour: sliceColour(colours, i, names.length) };
  });
  const add = (name: string): void => {
    const given = all.filter((part) => !isConditional(part)).reduce((sum, part) => sum + shareIn(part.at('share')), 0);
    const share = percent(clamp(1 - given, 0, 0.2));
    if (!slice.at('demographics', name).exists) slice.at('demographics', name).set({ share });
  };
  return (
    <Branch className="card" startsOpen title={<b>{slice.name}</b>} aside={<ShareBar shares={shares} />}>
      {all.map((part, i) => (
        <DemographicForm key={part.name} {...{ part, all }} colour={shares[i].colour} />
      ))}
      <div className="line">
        <Adder what="demographic" onAdd={add} />
        <span className="grow" />
        {all.some(isConditional) && (
          <Check
            label="Others fill in"
            isOn={slice.at('fallback').text === 'others'}
            onChange={(isOn) => slice.at('fallback').set(isOn ? 'others' : undefined)}
          />
        )}
        <IconButton
          icon={Trash2}
          label={`Remove the slice ${slice.name}`}
          onClick={() => slice.set(isInherited ? { demographics: {} } : undefined)}
        />
      </div>
    </Branch>
  );
}

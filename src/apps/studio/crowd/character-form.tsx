// The traits, temperament and ambitions of a profile or a demographic.
import { Target, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { NEEDS, TEMPERAMENTS, traitRange } from '../../../format.ts';
import { Branch } from '../controls/buttons.tsx';
import { Adder, Field, Select, Slider } from '../controls/fields.tsx';
import { edit, type Part } from '../text/part.ts';
import { numberIn } from '../world/items.ts';
import type { Character } from './profile.ts';
import { TraitForm } from './trait-form.tsx';

const SLIDERS = {
  privateSelfConsciousness: 'Private self-consciousness',
  publicSelfConsciousness: 'Public self-consciousness',
  socialAnxiety: 'Social anxiety',
  openness: 'Openness',
  conscientiousness: 'Conscientiousness',
  extraversion: 'Extraversion',
  agreeableness: 'Agreeableness',
  neuroticism: 'Neuroticism',
  escapeProbability: 'Chance of fleeing unprompted',
  stressSensitivity: 'Sensitivity to stress',
} as const;

/** What a new trait starts as. */
const USUAL_TRAITS: Record<string, unknown> = {
  ...Object.fromEntries(NEEDS.map((need) => [need, { uniform: [0, 1] }])),
  age: { child: '15%', adult: '70%', elder: '15%' },
  gender: { female: '50%', male: '50%' },
  speed: { normal: [1.34, 0.2] },
  cash: { uniform: [0, 30] },
  patience: '5 min',
  determination: 0.1,
  distractibility: 0.2,
  personalSpace: 0.25,
  visionAngle: 120,
  visionRange: 30,
};

const NEED_OF: Record<string, string> = {
  eat: 'hunger',
  drink: 'thirst',
  'use a toilet': 'bladder',
  rest: 'tiredness',
  'have fun': 'boredom',
};

/** One of a new name is met from the start, until it is told what to want. */
function usualAmbition(name: string): object {
  const need = Object.hasOwn(NEED_OF, name) && NEED_OF[name];
  if (need) return { want: `${need} < 0.4`, urgency: need, when: `${need} > 0.6` };
  return /^(go home|leave)$/i.test(name)
    ? { want: 'gone', urgency: 0.1, when: 'stay > 10 min' }
    : { want: 'stay >= 0' };
}

/** A score that is drawn from a distribution stays among the traits. */
const isTemperament = ({ name, text }: Part): boolean =>
  text !== '' && (name === 'temperament' || Object.hasOwn(SLIDERS, name));

function Temperament({ character }: { character: Character }): ReactNode {
  const type = character.entry('traits', 'temperament');
  return (
    <Branch className="trait" title={<span>temperament</span>} aside={<code className="value">{type.text}</code>}>
      {typeof type.value !== 'object' && (
        <Select
          label="Type"
          value={type.text}
          options={[['', 'none'], ...TEMPERAMENTS]}
          onChange={(next) => type.set(next || undefined)}
        />
      )}
      {Object.entries(SLIDERS).map(([name, label]) => {
        const { least, most, usual } = traitRange(name)!;
        const part = character.entry('traits', name);
        const value = numberIn(part, usual);
        return (
          <div className="line" key={name}>
            <span className="grow">{label}</span>
            <Slider
              {...{ label, value }}
              range={[least, most, most > 1 ? 0.1 : 0.05]}
              shown={typeof part.value === 'object' ? 'drawn' : String(value)}
              onChange={(next) => edit(() => part.set(next), part.key)}
            />
          </div>
        );
      })}
    </Branch>
  );
}

function AmbitionForm({ character, ambition }: { character: Character; ambition: Part }): ReactNode {
  const title = (
    <>
      <Target /> <span>{ambition.name}</span>
    </>
  );
  const want = ambition
    .at('want')
    .rows.map(({ text }) => text)
    .join(', ');
  return (
    <Branch className="trait" title={title} aside={<code className="value">{want}</code>}>
      <div className="fields">
        <Field label="Wants" part={ambition.at('want')} placeholder="such as hunger < 0.4" isList />
        <Field label="When" part={ambition.at('when')} placeholder="always" isList />
        <Field label="Urgency" part={ambition.at('urgency')} placeholder="1" isCode isWide />
        <Field label="Again after" unit="minutes" part={ambition.at('every')} />
        <Field label="Deadline" unit="minutes" part={ambition.at('by')} />
      </div>
      <button
        className="adder"
        onClick={() => ambition.set(character.inherits('ambitions', ambition.name) ? false : undefined)}
      >
        <Trash2 /> Remove {ambition.name}
      </button>
    </Branch>
  );
}

export function CharacterForm({ character }: { character: Character }): ReactNode {
  const add = (key: string, name: string, value: unknown): void => {
    if (!character.entry(key, name).value) character.part.at(key, name).set(value);
  };
  return (
    <>
      <h4>Traits</h4>
      {character
        .entries('traits')
        .map((trait) => !isTemperament(trait) && <TraitForm key={trait.name} {...{ character, trait }} />)}
      <Temperament character={character} />
      <Adder
        what="trait"
        suggestions={Object.keys(USUAL_TRAITS)}
        onAdd={(name) => add('traits', name, Object.hasOwn(USUAL_TRAITS, name) ? USUAL_TRAITS[name] : 0)}
      />
      <h4>Ambitions</h4>
      {character.entries('ambitions').map((ambition) => (
        <AmbitionForm key={ambition.name} {...{ character, ambition }} />
      ))}
      <Adder
        what="ambition"
        suggestions={[...Object.keys(NEED_OF), 'go home']}
        onAdd={(name) => add('ambitions', name, usualAmbition(name))}
      />
    </>
  );
}

// Form controls, each tied to a part of the text.
import { Plus } from 'lucide-react';
import { useId, useState, type CSSProperties, type ReactNode } from 'react';
import { parseDocument } from 'yaml';
import type { Part } from '../text/part.ts';
import { useErrorAt } from '../text/problems.ts';
import { inline } from '../text/yaml-writing.ts';

/** Numbers, truths and what is in brackets are read as YAML reads them. All else is text. */
export function readTyped(text: string): unknown {
  if (/^(true|false|-?\d*\.?\d+)$/.test(text)) return text === 'true' || (text !== 'false' && Number(text));
  const document = /^[[{][^*]*$/.test(text) ? parseDocument(text) : undefined;
  return document?.errors.length === 0 ? document.toJS() : text || undefined;
}

/** Commas inside brackets or quotes do not part the items. */
function readList(text: string, read: (item: string) => unknown): unknown {
  const items = text.match(/(?:\([^)]*\)|`[^`]*`|'[^']*'|[^,])+/g)?.flatMap((item) => read(item.trim()) ?? []) ?? [];
  return items.length > 1 ? items : items[0];
}

function shownValue(value: unknown): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'object' ? inline(value) : String(value);
}

export const Suggestions = ({ id, words }: { id: string; words: readonly string[] }): ReactNode => (
  <datalist id={id}>
    {words.map((word) => (
      <option key={word} value={word} />
    ))}
  </datalist>
);

interface TextInputProps {
  label: string;
  value: string;
  placeholder?: string;
  suggestions?: readonly string[];
  error?: string;
  isCode?: boolean;
  /** Takes the whole width of a grid of fields. */
  isWide?: boolean;
  onCommit(text: string): void;
}

/** What is typed counts on Enter, or on leaving the field. */
export function TextInput({
  label,
  value,
  placeholder,
  suggestions,
  error,
  isCode,
  isWide,
  onCommit,
}: TextInputProps): ReactNode {
  const id = useId();
  const [typed, setTyped] = useState<string>();
  function commit(): void {
    if (typed !== undefined && typed.trim() !== value) onCommit(typed.trim());
    setTyped(undefined);
  }
  return (
    <div className={`field ${isWide ? 'wide' : ''}`}>
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        className={isCode ? 'code' : undefined}
        value={typed ?? value}
        placeholder={placeholder}
        list={suggestions && `${id}-list`}
        spellCheck={false}
        autoComplete="off"
        data-settled={typed === undefined || undefined}
        aria-invalid={error !== undefined}
        aria-describedby={error && `${id}-error`}
        onChange={({ target }) => setTyped(target.value)}
        onBlur={commit}
        onKeyDown={(event) => {
          if (typed === undefined || (event.key !== 'Enter' && event.key !== 'Escape')) return;
          event.preventDefault();
          if (event.key === 'Enter') commit();
          else setTyped(undefined);
        }}
      />
      {suggestions && <Suggestions id={`${id}-list`} words={suggestions} />}
      {error && (
        <p className="error" id={`${id}-error`}>
          {error}
        </p>
      )}
    </div>
  );
}

/** What a number means if it is typed without a unit, and how one that the file has without a unit is shown. */
const UNITS = {
  share: { typed: '%', shown: (share: number) => `${Number((100 * share).toPrecision(12))}%` },
  rate: { typed: '/min', shown: (rate: number) => `${rate}/s` },
  minutes: { typed: ' min', shown: (seconds: number) => `${seconds} s` },
  seconds: { typed: ' s', shown: (seconds: number) => `${seconds} s` },
  speed: { typed: ' m/s', shown: (speed: number) => `${speed} m/s` },
  metres: { typed: ' m', shown: (metres: number) => `${metres} m` },
};

interface FieldProps extends Omit<TextInputProps, 'value' | 'onCommit' | 'error'> {
  part: Part;
  /** Conditions or effects, parted by commas. */
  isList?: boolean;
  unit?: keyof typeof UNITS;
  /** Shown while the part is empty. */
  inherited?: unknown;
  onSet?(value: unknown): void;
}

export function Field({
  part,
  isList,
  unit,
  inherited,
  onSet = (value) => part.set(value),
  ...rest
}: FieldProps): ReactNode {
  const written = part.value ?? inherited;
  const shown = (value: unknown): string =>
    shownValue(unit && typeof value === 'number' ? UNITS[unit].shown(value) : value);
  const read = (text: string): unknown =>
    unit && typeof readTyped(text) === 'number' ? text + UNITS[unit].typed : readTyped(text);
  return (
    <TextInput
      value={isList && Array.isArray(written) ? written.map(shown).join(', ') : shown(written)}
      error={useErrorAt(part)}
      isCode={isList}
      isWide={isList}
      onCommit={(text) => onSet(isList ? readList(text, read) : read(text))}
      {...rest}
    />
  );
}

/** A name stays text, though it may look like a number or a list. */
export const NameField = ({ part, isWide }: { part: Part; isWide?: boolean }): ReactNode => (
  <TextInput
    label="Name"
    value={part.text}
    error={useErrorAt(part)}
    isWide={isWide}
    onCommit={(text) => part.set(text || undefined)}
  />
);

interface CountProps extends Pick<TextInputProps, 'label' | 'placeholder'> {
  /** With 0, the field is empty. */
  value: number;
  most: number;
  onSet(count: number): void;
}

/** A whole number that several parts of the text follow. Anything else is refused beside the field. */
export function CountField({ value, most, onSet, ...rest }: CountProps): ReactNode {
  const [error, setError] = useState<string>();
  function commit(text: string): void {
    const isSound = /^\d*$/.test(text) && Number(text) <= most;
    setError(isSound ? undefined : `Give a whole number up to ${most}.`);
    if (isSound) onSet(Number(text));
  }
  return <TextInput value={value > 0 ? String(value) : ''} error={error} onCommit={commit} {...rest} />;
}

interface NumbersProps {
  /** A list, with a number for each label. */
  part: Part;
  labels: string[];
  onSet?(part: Part, value: unknown): void;
}

export const Numbers = ({ part, labels, onSet = (one, value) => one.set(value) }: NumbersProps): ReactNode =>
  part.exists &&
  labels.map((label, i) => (
    <Field key={label} label={label} part={part.at(i)} onSet={(value) => onSet(part.at(i), value ?? 0)} />
  ));

interface SelectProps {
  label: string;
  value: string;
  /** Each a value, or a value and its wording. */
  options: (string | [string, string])[];
  isWide?: boolean;
  onChange(value: string): void;
}

export function Select({ label, value, options, isWide, onChange }: SelectProps): ReactNode {
  const id = useId();
  const pairs = options.map((option) => (typeof option === 'string' ? [option, option] : option));
  return (
    <div className={`field ${isWide ? 'wide' : ''}`}>
      <label htmlFor={id}>{label}</label>
      <select id={id} value={value} onChange={({ target }) => onChange(target.value)}>
        {(pairs.some(([option]) => option === value) ? pairs : [[value, value], ...pairs]).map(([option, wording]) => (
          <option key={option} value={option}>
            {wording}
          </option>
        ))}
      </select>
    </div>
  );
}

interface CheckProps {
  label: string;
  isOn: boolean;
  onChange(isOn: boolean): void;
}

export const Check = ({ label, isOn, onChange }: CheckProps): ReactNode => (
  <label className="check">
    <input type="checkbox" checked={isOn} onChange={({ target }) => onChange(target.checked)} />
    {label}
  </label>
);

interface SliderProps {
  label: string;
  value: number;
  range: [least: number, most: number, step: number];
  shown: string;
  colour?: string;
  onChange(value: number): void;
}

export function Slider({ label, value, range: [min, max, step], shown, colour, onChange }: SliderProps): ReactNode {
  const style = { '--share': `${(100 * (value - min)) / (max - min)}%`, '--colour': colour } as CSSProperties;
  return (
    <span className="slider">
      <input
        type="range"
        aria-label={label}
        aria-valuetext={shown}
        {...{ min, max, step, value, style }}
        onChange={({ target }) => onChange(target.valueAsNumber)}
      />
      <span aria-hidden>{shown}</span>
    </span>
  );
}

interface AdderProps {
  what: string;
  suggestions?: readonly string[];
  onAdd(name: string): void;
}

/** A button that turns into a field for the new thing's name, which counts on Enter or on leaving the field. */
export function Adder({ what, suggestions = [], onAdd }: AdderProps): ReactNode {
  const id = useId();
  const [state, setState] = useState<'resting' | 'typing' | 'done'>('resting');
  function finish(input: HTMLInputElement, next: typeof state): void {
    const name = input.value.trim();
    input.value = '';
    if (name) onAdd(name);
    setState(next);
  }
  if (state !== 'typing') {
    return (
      <button className="adder" autoFocus={state === 'done'} onClick={() => setState('typing')}>
        <Plus /> Add {what}
      </button>
    );
  }
  return (
    <>
      <input
        autoFocus
        aria-label={`Name of the new ${what}`}
        placeholder={`Name of the new ${what}, then Enter`}
        list={id}
        onBlur={({ target }) => finish(target, 'resting')}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' && event.key !== 'Escape') return;
          event.preventDefault();
          if (event.key === 'Escape') event.currentTarget.value = '';
          finish(event.currentTarget, 'done');
        }}
      />
      <Suggestions id={id} words={suggestions} />
    </>
  );
}

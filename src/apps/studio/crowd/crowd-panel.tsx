// The crowd editor's side panel: a profile as a tree of slices, demographics and ambitions, and its socket.
import { FileOutput, House, Plus, Trash2, Users } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { counted } from '../../../report.ts';
import { Branch, IconButton, Menu, MenuItem } from '../controls/buttons.tsx';
import { Adder, Field, Select, TextInput } from '../controls/fields.tsx';
import { useWorkspace } from '../files/workspace.ts';
import { confirmReview, isInReview } from '../review/reviewing.ts';
import { reporting, setView, useView } from '../shell/view.ts';
import type { Part } from '../text/part.ts';
import { crowdParts } from '../world/items.ts';
import { renameCrowd } from '../world/naming.ts';
import { addCrowd, saveApart, savedCrowds } from './adding.ts';
import { CharacterForm } from './character-form.tsx';
import { addInhabitants } from './inhabitants.ts';
import { builtIn, Character } from './profile.ts';
import { useSample } from './sample.ts';
import { SliceForm } from './slice-form.tsx';
import { SocketForm } from './socket-form.tsx';

const SavedCrowds = (): ReactNode =>
  savedCrowds().map((saved, i) => (
    <MenuItem key={i} icon={Users} note={saved.note} onClick={() => void reporting(addCrowd(saved))}>
      {saved.name}
    </MenuItem>
  ));

function originOf(crowd: Part, { part }: Character): string {
  if (builtIn(crowd.at('profile'))) return 'A built-in profile. What you change applies to this crowd alone.';
  if (part.file !== crowd.file) return `Kept in ${part.file}, for every scenario that names it.`;
  return part.at('extends').text ? `Extends ${part.at('extends').text}.` : 'Written in this scenario.';
}

function CrowdForm({ crowd }: { crowd: Part }): ReactNode {
  const sample = useSample();
  const character = Character.ofCrowd(crowd);
  const profile = character.part;
  const slices = character
    .entries('slices')
    .filter((slice) => slice.at('demographics').entries.length > 0 || !character.inherits('slices', slice.name));
  const counts = [
    counted(character.entries('traits').length, 'trait'),
    counted(character.entries('ambitions').length, 'ambition'),
  ];
  const remove = (): void => {
    crowd.remove();
    setView({ crowd: 0 });
  };
  return (
    <>
      <div className="line">
        <p className="note grow">{originOf(crowd, character)}</p>
        {crowd.at('profile').entries.length > 0 && (
          <IconButton
            icon={FileOutput}
            label="Keep the profile in a file of its own"
            onClick={() => saveApart(crowd)}
          />
        )}
        <IconButton icon={Trash2} label="Remove this crowd" onClick={remove} />
      </div>
      <Branch
        className="section"
        title={<h3>Everyone</h3>}
        aside={<small>{counts.join(', ')}</small>}
        startsOpen={slices.length === 0}
      >
        <div className="fields">
          <TextInput label="Name" value={crowd.at('name').text} onCommit={(name) => renameCrowd(crowd, name)} />
          <Field label="Group size" part={profile.at('groupSize')} placeholder="1" />
          <Select
            label="Knows the place"
            value={profile.at('knows').text}
            options={[['', 'completely'], 'by sight', 'by shapes']}
            onChange={(way) => profile.at('knows').set(way || undefined)}
          />
          <Select
            label="Decides"
            value={crowd.at('control').text}
            options={[
              ['', 'by its ambitions'],
              ['guided', 'by orders and rules'],
            ]}
            onChange={(way) => crowd.at('control').set(way || undefined)}
          />
        </div>
        <CharacterForm character={character} />
      </Branch>
      <Branch className="section" title={<h3>Slices</h3>} aside={<small>{slices.length}</small>} startsOpen>
        {slices.map((slice) => (
          <SliceForm key={slice.name} {...{ slice, sample }} isInherited={character.inherits('slices', slice.name)} />
        ))}
        <Adder
          what="slice"
          onAdd={(name) =>
            character.entry('slices', name).exists || profile.at('slices', name).set({ demographics: {} })
          }
        />
        {slices.length > 0 && (
          <Branch className="card" title={<b>Those in no demographic</b>}>
            <CharacterForm character={new Character(profile.at('default'))} />
          </Branch>
        )}
      </Branch>
      <Branch className="section" title={<h3>Socket</h3>} aside={<small>where they come in</small>} startsOpen>
        <SocketForm socket={crowd.at('socket')} />
      </Branch>
    </>
  );
}

export function CrowdPanel(): ReactNode {
  useWorkspace();
  const chosen = useView((state) => state.crowd);
  const crowds = crowdParts();
  useEffect(() => void (chosen > 0 && chosen >= crowds.length && setView({ crowd: 0 })));
  return (
    <>
      <header>
        {crowds.length === 0 && <h2>Who comes?</h2>}
        <div className="tabs grow">
          {crowds.map((crowd, i) => (
            <button key={i} aria-pressed={i === chosen} onClick={() => setView({ crowd: i, selection: [] })}>
              {crowd.at('name').text}
            </button>
          ))}
        </div>
        {crowds.length > 0 && (
          <Menu icon={Plus} title="Add crowd">
            {SavedCrowds}
          </Menu>
        )}
      </header>
      {crowds[chosen] && <CrowdForm key={crowds[chosen].key} crowd={crowds[chosen]} />}
      {crowds.length === 0 && (
        <div>
          <p className="note">Any crowd suits any world. Pick one, and it finds the ways in.</p>
          <MenuItem
            icon={House}
            note="by its rooms and things"
            onClick={() => void reporting(isInReview() ? confirmReview() : addInhabitants(false))}
          >
            The people who belong here
          </MenuItem>
          <SavedCrowds />
        </div>
      )}
    </>
  );
}

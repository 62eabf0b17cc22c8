// How people are told apart by colour.
import { ACTIVITIES, AGES, type Colouring } from '../../../render.ts';
import { DOSES } from '../engine/air.ts';
import type { Frame } from '../engine/frame.ts';
import type { Colours } from '../shell/look.ts';
import type { ViewState } from '../shell/view.ts';

interface LabelledColouring extends Colouring {
  colours: string[];
  labels: string[];
}

export function colouringOf(frame: Frame, by: ViewState['colouring'], colours: Colours): LabelledColouring {
  if (by === 'age') return { groups: frame.ages, colours: colours.ages, labels: AGES };
  if (by === 'activity') return { groups: frame.activity, colours: colours.activities, labels: ACTIVITIES };
  if (by === 'dose')
    return {
      groups: frame.doses ?? new Uint8Array(frame.count),
      colours: colours.doses,
      labels: DOSES.map(([label]) => label),
    };
  const shades = frame.crowdNames.map((_, i) => colours.crowds[i % colours.crowds.length]);
  return { groups: frame.crowds, colours: shades, labels: frame.crowdNames };
}

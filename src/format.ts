// `throngway/format`: the words and values of a scenario, for programs that edit one. It runs in browsers and in Node.
import { LIBRARY } from './lexicon/meaning/library.generated.ts';

export { BUILT_IN_PROFILES } from './engine/agents/built-in.ts';
export { NEEDS } from './engine/agents/needs.ts';
export { isBareShape, isWktPath } from './engine/core/geometry/shape.ts';
export { fieldKey } from './engine/core/input/fields.ts';
export { LIMITS } from './engine/core/input/limits.ts';
export { nameKey } from './engine/core/input/names.ts';
export { readClock, readQuantity, type Dimension, type Quantity } from './engine/core/input/quantity.ts';
export { FAMILIES } from './engine/core/random/distribution.ts';
export { carWidth } from './engine/locomotion/lifts.ts';
export {
  readDirection,
  readDistribution,
  readPoint,
  readShape,
  TEMPERAMENTS,
  traitRange,
} from './engine/scenario/values.ts';
export { decodeText } from './text/decode.ts';

/** The names of the service modules that every world can use. */
export const LIBRARY_MODULES: readonly string[] = Object.keys(LIBRARY.services);

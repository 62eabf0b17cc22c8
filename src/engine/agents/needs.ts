/** The attributes that are held within 0 to 1. */
export const NEEDS: readonly string[] = ['hunger', 'thirst', 'bladder', 'tiredness', 'boredom'];

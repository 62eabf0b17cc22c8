/** The options are wrong, or the output is in the way, though no input file is at fault. */
export class UsageError extends Error {}

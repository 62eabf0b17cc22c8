/** What was drawn for one agent besides its values. Agents of the same demographics share one. */
export interface Persona {
  demographics: string[];
  /** Attributes by their indices, and changes each second. */
  drift: [attribute: number, rate: number][];
  /** Their indices. */
  ambitions: number[];
}

declare module '@terraformer/wkt' {
  export function wktToGeoJSON(text: string): unknown;
}

// The package's own types are raw source, which does not compile under these settings.
declare module '#constrainautor' {
  export default class Constrainautor {
    constructor(triangulation: object);
    constrainOne(from: number, to: number): number;
    isConstrained(halfEdge: number): boolean;
  }
}

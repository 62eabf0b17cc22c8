// The package's own types are raw source that does not compile under these settings, so tsconfig.json points here.
export default class Constrainautor {
  constructor(triangulation: object);
  constrainOne(from: number, to: number): number;
}

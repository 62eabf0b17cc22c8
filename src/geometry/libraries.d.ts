declare module '@terraformer/wkt' {
  export function wktToGeoJSON(text: string): unknown;
}

// The examples that come with the page.
const TEXTS = import.meta.glob<string>(['../../../../examples/*/*', '!**/*.{html,js,png,gltf,tmx,xml}'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** The text of each file, by the path under which it is saved. */
export const EXAMPLES = new Map(Object.entries(TEXTS).map(([path, text]) => [path.replace('../../../../', ''), text]));

export const FIRST_EXAMPLE = 'examples/market-hall/scenario.yaml';

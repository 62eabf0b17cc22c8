// The few modules that are megabytes long, and load only when they are needed. The library, the studio's page and its worker
// all import one copy. It lies in the studio's folder, which must stand alone as a static site.

/** By the name of each built file, the source that it is built from. */
const SOURCES = {
  'compact-lexicon': 'src/lexicon/words/compact-lexicon.generated.ts',
  draco: 'src/import/plans/formats/draco.generated.ts',
  epsg: 'src/import/plans/formats/epsg.ts',
  'web-ifc': 'src/import/plans/ifc/web-ifc.ts',
};

/** The build of web-ifc for browsers needs only `fetch`, and runs in Node too once it takes that for a worker. */
const AS_A_WORKER = { process: 'undefined', 'globalThis.process': 'undefined', 'globalThis.WorkerGlobalScope': 'true' };

/** The configurations with which tsdown builds them. */
export const largeModules = Object.entries(SOURCES).map(([name, source]) => ({
  entry: { [name]: source },
  outDir: 'dist/studio/large',
  platform: 'neutral',
  define: name === 'web-ifc' ? AS_A_WORKER : {},
  deps: { onlyBundle: false },
  minify: true,
  dts: false,
  clean: false,
  logLevel: 'warn',
  checks: { pluginTimings: false },
}));

/** A plugin that leaves them out of another build. `folder` is the way to them from that build's files. */
export const importingLargeModules = (folder) => ({
  name: 'large-modules',
  enforce: 'pre',
  resolveId: {
    filter: { id: /^\.\/[\w-]+(\.generated)?\.ts$/ },
    handler(id, importer) {
      const [name] = Object.entries(SOURCES).find(([, source]) => source.endsWith(id.slice(1))) ?? [];
      return name && !importer.endsWith('.d.ts') ? { id: `${folder}/${name}.js`, external: true } : null;
    },
  },
});

// What can be taken away: the report, its figures, a picture and the files.
import { proxy } from 'comlink';
import { zipSync } from 'fflate';
import { percent } from '../controls/bars.tsx';
import { stemOf, titleOf } from '../files/catalogue.ts';
import { bytesToKeep } from '../files/keeping.ts';
import { useWorkspace } from '../files/workspace.ts';
import { EngineLink } from '../run/engine.ts';
import { useRun } from '../run/state.ts';
import { notify, setView } from './view.ts';

const title = (): string => useRun.getState().attachment?.title ?? titleOf(useWorkspace.getState().current);

function download(ending: string, content: BlobPart, name = title()): void {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement('a'), { href, download: stemOf(name) + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Of the whole run, with the changes that were made to it. A worker of its own runs it again. */
export async function exportRun(what: 'page' | 'summary'): Promise<void> {
  const { attachment, insight } = useRun.getState();
  if (attachment) return insight && download('-summary.json', `${JSON.stringify(insight.summary, null, 2)}\n`);
  const [link, name] = [new EngineLink(), title()];
  const acts = useRun.getState().frame?.acts ?? [];
  const stop = (): void => link.close();
  const tell = (share: number): void => setView({ notice: { text: `Running it to the end: ${percent(share)}`, stop } });
  try {
    tell(0);
    const [error] = (await link.load()).errors;
    if (error) return notify(`Mend this first: ${error.message}`);
    const text = await link.engine.report(what, name, acts, proxy(tell));
    download(what === 'page' ? '-report.html' : '-summary.json', text, name);
    setView({ notice: undefined });
  } finally {
    stop();
  }
}

export async function exportPicture(): Promise<void> {
  const sheets = [...document.querySelectorAll<HTMLCanvasElement>('.plan canvas')];
  const picture = new OffscreenCanvas(sheets[0].width, sheets[0].height);
  for (const sheet of sheets) picture.getContext('2d')!.drawImage(sheet, 0, 0);
  download('.png', await picture.convertToBlob());
}

export async function exportFiles(): Promise<void> {
  const read = async (path: string): Promise<[string, Uint8Array]> => [path, await bytesToKeep(path)];
  const files = await Promise.all(useRun.getState().files.map(read));
  download('.zip', new Uint8Array(zipSync(Object.fromEntries(files))));
}

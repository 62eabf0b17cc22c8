// Files that are dropped on the page or picked: a floor plan becomes a scenario, and others join the workspace.
import { unzipSync } from 'fflate';
import { normalize } from 'pathe';
import { LIMITS } from '../../../format.ts';
import { isPlanFile } from '../../../plans.ts';
import { startReview } from '../review/reviewing.ts';
import { notify, reporting } from '../shell/view.ts';
import { hasCrLf, isBinaryFile, textIn } from './bytes.ts';
import { shelf, storeFiles } from './keeping.ts';
import { isTaken, kindOf } from './catalogue.ts';
import { openFile, setTexts, updateFile } from './workspace.ts';

const isFolderOrHidden = (name: string): boolean => /(^|\/)([./]|$)/.test(name);

/** A picture beside another plan is its tileset or texture, and an outline beside a scenario is its floor. */
function planAmong(files: Map<string, Uint8Array>): string | undefined {
  if ([...files.keys()].some((name) => /\.ya?ml$/i.test(name))) return undefined;
  const plans = [...files].flatMap(([name, bytes]) =>
    isPlanFile(name, /\.json$/i.test(name) ? textIn(bytes) : '') ? name : [],
  );
  return plans.find((name) => !/\.(png|jpe?g)$/i.test(name)) ?? plans[0];
}

/** If a name is taken, they all go into a new folder, where they still find each other. */
async function takeScenarios(files: Map<string, Uint8Array>): Promise<void> {
  const isText = ([name, bytes]: [string, Uint8Array]): boolean => !isBinaryFile(name) && !textIn(bytes).includes('\0');
  if (![...files].some(isText))
    return notify('Drop a floor plan, such as DXF, IFC, SVG or PNG, or a scenario with the files that it names.');
  let folder = '';
  for (let n = 1; [...files.keys()].some((name) => isTaken(folder + name)); n++) folder = `imported-${n}/`;
  const all = [...files].map(([name, bytes]): [string, Uint8Array] => [folder + name, bytes]);
  const [texts, plans] = [all.filter(isText), all.filter((file) => !isText(file))];
  await storeFiles(plans);
  setTexts(Object.fromEntries(texts.map(([path, bytes]) => [path, textIn(bytes)])));
  for (const [path, bytes] of texts) updateFile(path, { hasCrLf: hasCrLf(bytes) });
  const paths = texts.map(([path]) => path);
  const main = paths.find((path) => kindOf(path) === 'scenario') ?? paths.find((path) => kindOf(path) === 'world');
  if (main) openFile(main);
  else notify(`Added ${paths.join(', ')}.`);
  if (plans.length > 0) notify(`Copied ${plans.map(([path]) => path).join(', ')} into ${shelf.name}.`);
}

async function takeFiles(dropped: File[]): Promise<void> {
  const files = new Map<string, Uint8Array>();
  let room = LIMITS.planBytes;
  const admit = (name: string, size: number): true => {
    if ((room -= size) < 0) throw new Error(`${name} is too large: the most is ${LIMITS.planBytes / 1e6} MB in all.`);
    return true;
  };
  for (const file of dropped) {
    admit(file.name, file.size);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const unpacked = /\.zip$/i.test(file.name)
      ? unzipSync(bytes, { filter: ({ name, originalSize }) => admit(name, originalSize) })
      : { [file.name]: bytes };
    for (const [name, content] of Object.entries(unpacked))
      if (!isFolderOrHidden(normalize(name))) files.set(normalize(name), content);
  }
  const name = planAmong(files);
  if (name) startReview({ name, files });
  else await takeScenarios(files);
}

export function onDrop(event: DragEvent): void {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  event.stopPropagation();
  void reporting(takeFiles([...event.dataTransfer.files]));
}

export function pickFiles(): void {
  const picker = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  picker.onchange = () => reporting(takeFiles([...picker.files!]));
  picker.click();
}

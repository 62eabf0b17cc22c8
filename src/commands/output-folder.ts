// Results are written aside and moved into place at the end. They never replace a file that is the user's, a stopped
// run that they do not continue, or, if they were interrupted, results that are complete.
import * as fs from 'node:fs';
import { join } from 'node:path';
import { GROWING_FILES } from '../report/run-files.ts';
import { SNAPSHOT } from './checkpoint.ts';
import { UsageError } from './usage-error.ts';
import { ResultFolder } from './result-folder.ts';
import { abandonedIn, entriesOf, WorkingFolder } from './working-folder.ts';

export const [PAGE, PICTURE, SUMMARY] = ['report.html', 'heatmap.png', 'summary.json'];

/** All that a run may write. */
export const RUN_FILES = [PAGE, PICTURE, SUMMARY, ...GROWING_FILES, SNAPSHOT];

/** A sweep's journal holds all its work, so one folder serves for every interrupted sweep. */
const STOPPED_SWEEP = 'stopped-sweep';

interface Outcome {
  written: string[];
  wasInterrupted: boolean;
  /** Whether these results hold all that the stopped run in a folder does. */
  supersedes?(folder: string): Promise<boolean>;
}

export interface Placed {
  /** Where the results are. */
  folder: string;
  /** Where the stopped run that was in their way now is. */
  setAside?: string;
}

export class OutputFolder {
  /** Whether the working folder holds a checkpoint, and so stays if the run fails. */
  isResumable = false;
  private readonly results: ResultFolder;
  private working?: WorkingFolder;
  /** The files that this command removes if it does not write them again. */
  private readonly outdated: string[];

  constructor(
    private readonly command: 'run' | 'sweep',
    readonly path: string,
    private readonly force: boolean,
  ) {
    this.results = new ResultFolder(path, force);
    this.outdated = command === 'run' ? RUN_FILES : [];
  }

  private setAside(): string[] {
    return entriesOf(this.path).flatMap((name) => (/^stopped-\d+$/.test(name) ? join(this.path, name) : []));
  }

  private unusedFolder(): ResultFolder {
    let number = 1;
    while (this.results.has(`stopped-${number}`)) number++;
    return new ResultFolder(join(this.path, `stopped-${number}`));
  }

  /** The snapshots and checkpoints from which a run here can go on, the newest first. */
  snapshots(): string[] {
    return [this.path, ...this.setAside(), ...abandonedIn(this.path)]
      .map((folder) => join(folder, SNAPSHOT))
      .filter((file) => fs.existsSync(file))
      .sort((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs);
  }

  /** Refuses before the run, rather than after it, if the files `names` could not be kept. */
  async open(names: string[]): Promise<void> {
    fs.mkdirSync(this.path, { recursive: true });
    this.working = await WorkingFolder.claim(this.path, this.command);
    await this.results.replaceable(names, this.outdated);
  }

  /** Where to write a file until `commit`. */
  pathOf(name: string): string {
    return join(this.working!.path, name);
  }

  /** Goes on with the files of the stopped run in `folder`, which must have at least these lengths. */
  async takeUp(folder: string, lengths: Record<string, number>): Promise<void> {
    for (const [name, length] of Object.entries(lengths)) {
      const file = join(folder, name);
      if ((fs.statSync(file, { throwIfNoEntry: false })?.size ?? -1) < length)
        throw new UsageError(`"${file}" is missing or has been cut short, so the run cannot be resumed`);
    }
    if (this.working!.others().some(({ path }) => path === folder)) {
      this.working!.takeOver(folder);
      this.isResumable = true;
      return;
    }
    if (this.setAside().includes(folder))
      await new ResultFolder(folder, this.force).replaceable(Object.keys(lengths), []);
    for (const name of Object.keys(lengths))
      fs.copyFileSync(join(folder, name), this.pathOf(name), fs.constants.COPYFILE_FICLONE);
  }

  async commit(outcome: Outcome): Promise<Placed> {
    const placed = await this.place(outcome).catch((error: Error) => {
      if (!(error instanceof UsageError)) throw error;
      const kept = fs.mkdtempSync(join(this.path, 'results-'));
      for (const name of outcome.written) fs.renameSync(this.pathOf(name), join(kept, name));
      this.isResumable = false;
      error.message += `. The new results are in "${kept}"`;
      throw error;
    });
    this.isResumable = false;
    await this.tidy(outcome, placed);
    return placed;
  }

  private async place({ written, wasInterrupted, supersedes }: Outcome): Promise<Placed> {
    let [target, setAside]: [ResultFolder, ResultFolder?] = [this.results];
    if (wasInterrupted && this.results.isComplete) {
      const forSweeps = new ResultFolder(join(this.path, STOPPED_SWEEP), this.force);
      target = this.command === 'sweep' ? forSweeps : this.unusedFolder();
    } else if (this.results.has(SNAPSHOT) && !(await supersedes?.(this.path))) {
      await this.results.replaceable(written, this.outdated);
      this.results.moveTo((setAside = this.unusedFolder()), RUN_FILES);
    }
    await target.replace(this.working!.path, written, this.outdated);
    return { folder: target.path, setAside: setAside?.path };
  }

  /** Removes what the new results have made needless. */
  private async tidy({ supersedes }: Outcome, placed: Placed): Promise<void> {
    for (const { path, isLive } of this.working!.others())
      if (!isLive && (!fs.existsSync(join(path, SNAPSHOT)) || (await supersedes?.(path))))
        fs.rmSync(path, { recursive: true, force: true });
    for (const folder of this.command === 'sweep' ? [join(this.path, STOPPED_SWEEP)] : this.setAside())
      if (folder !== placed.folder && (this.command === 'sweep' || (await supersedes?.(folder))))
        await new ResultFolder(folder).removeIfUntouched();
  }

  close(): void {
    this.working?.release(this.isResumable);
  }
}

import { measureFile, type MeasureOptions } from '../../commands.ts';
import { counted, lengthOfTime, printable } from '../../report.ts';
import { describeMeasures } from './terminal.ts';

export async function measure(file: string, options: MeasureOptions & { json?: boolean }): Promise<void> {
  const measured = await measureFile(file, { ...options, onNotice: console.error });
  if (options.json) return console.log(JSON.stringify({ format: 1, ...measured }, null, 2));
  const { fps, agents, firstFrame, lastFrame, lines, areas } = measured;
  const extent = `frames ${firstFrame} to ${lastFrame} at ${fps} a second (${lengthOfTime((lastFrame - firstFrame) / fps)})`;
  const estimates = Object.entries(lines).flatMap(([name, { estimated }]) =>
    estimated === undefined
      ? []
      : `\nThe frames are far apart, so "${printable(name)}" is an estimate: ${counted(estimated, 'of its crossings is', 'of its crossings are')} in no frame.`,
  );
  console.log(
    [
      `${file}: ${counted(agents, 'person', 'people')}, ${extent}`,
      ...describeMeasures({ lines, areas }),
      ...estimates,
    ].join('\n'),
  );
}

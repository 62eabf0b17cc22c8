#!/usr/bin/env node
// The command line. Each command's code loads only when it runs, so that help answers at once.
import { readFileSync } from 'node:fs';
import nodeModule from 'node:module';
import { Command, CommanderError, Option } from 'commander';
import { describeProblem, InputError } from '../../problems.ts';
import { LIMITS } from '../../format.ts';
import { USUAL_PORT } from '../server/protocol.ts';
import { UsageError } from '../../commands.ts';
import { frameRange, frameRate, lengthUnit, repeated, seconds, speed, timeOfDay, wholeNumber } from './flags.ts';
import { addImportCommand } from './import-flags.ts';
import { describeError, isBadPath } from './system-errors.ts';

// From version 22, Node can keep the code that it has compiled, so that the next command starts sooner.
(nodeModule as { enableCompileCache?(): void }).enableCompileCache?.();

const { version } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));

const SCALE = 'of one unit, pixel or tile of a floor plan, as 0.05, "5 cm" or inch';
const STARTS = 'the time of day at the start, as 08:00';
const CROWD = 'give a world or a floor plan only these: visitors, walkers, occupants or a file';
const DURATION = 'in place of the scenario\'s duration, as 90 or "20 min"';
const THREADS = 'threads for a large crowd; the results are the same (default: one for each core, up to 4)';
const PORT = 'the port to listen on; 0 takes any that is free';

const program = new Command('throngway')
  .description('Fills a place with people who use it sensibly.')
  .version(version)
  .exitOverride();

program
  .command('run')
  .description('run a scenario, or a world or a floor plan with the people who belong there')
  .argument('<file>', 'a scenario or a world in YAML or JSON, a floor plan, or a snapshot')
  .option('-o, --out <dir>', 'the folder for the results', 'out')
  .option('--seed <n>', "in place of the scenario's seed", wholeNumber(0, 2 ** 32 - 1))
  .addOption(
    new Option('--seeds <n>', 'run it with so many seeds, and report medians and 95th percentiles')
      .argParser(wholeNumber(1, LIMITS.runs))
      .conflicts(['fps', 'sqlite', 'until', 'resume', 'checkpoint', 'events', 'set', 'replay', 'profile']),
  )
  .option('--duration <time>', DURATION, seconds(0.1))
  .option('--starts <time>', STARTS, timeOfDay)
  .option('--crowd <profile>', CROWD)
  .option('--scale <length>', SCALE)
  .option('--threads <n>', THREADS, wholeNumber(1, LIMITS.threads))
  .option(
    '--fps <n>',
    'frames a second in the trajectories; 0 writes none (default: 10, and 1 for a day in a plan)',
    frameRate,
  )
  .option('--sqlite', "also write the trajectories in JuPedSim's SQLite format")
  .option('--until <time>', 'stop at this time, and leave a snapshot', seconds(0))
  .option('--resume', 'go on from the last snapshot or checkpoint in the folder')
  .option('--checkpoint <time>', 'real time between checkpoints; 0 writes none (default: 10 s or more)', seconds(0))
  .option('--events <file>', 'fork the snapshot with these further events')
  .option('--set <effect>', 'fork the snapshot with this change, as "door.open = false"; may be repeated', repeated)
  .option('--replay <log>', 'say again what was said to a served run')
  .option('--profile', 'print the time that each phase of a step took')
  .option('--force', 'replace files in the folder even if they are your own or edited')
  .option('--json', 'print the summary as JSON')
  .action(async (file, options) =>
    options.seeds ? (await import('./sweep.ts')).seeds(file, options) : (await import('./run.ts')).run(file, options),
  );

program
  .command('sweep')
  .description('run a scenario with many seeds and variants, and compare them')
  .argument('<file>', 'YAML or JSON with "scenario", "seeds" and "vary"')
  .option('-o, --out <dir>', 'the folder for the results, which also keeps finished runs', 'out')
  .option(
    '--threads <n>',
    'runs at once on this machine (default: one for each core)',
    wholeNumber(0, LIMITS.runsAtOnce),
  )
  .option('--redis <url>', 'share the runs with workers, as redis://127.0.0.1:6379')
  .option('--force', 'replace files in the folder even if they are your own or edited')
  .option('--json', 'print the comparison as JSON')
  .action(async (file, options) => (await import('./sweep.ts')).sweep(file, options));

program
  .command('worker')
  .description('do the runs of sweeps that others start, until stopped')
  .requiredOption('--redis <url>', 'as redis://127.0.0.1:6379')
  .option('--threads <n>', 'runs at once (default: one for each core)', wholeNumber(1, LIMITS.runsAtOnce))
  .action(async (options) => (await import('./sweep.ts')).worker(options));

program
  .command('serve')
  .description('run a scenario against the clock, for clients to direct and watch')
  .argument('<file>', 'a scenario, a world or a floor plan')
  .option('--port <n>', PORT, wholeNumber(0, 65_535), USUAL_PORT)
  .option('--host <address>', 'the address to listen on; any but loopback needs a token (default: 127.0.0.1)')
  .option('--token <text>', 'what clients must give (default: THRONGWAY_TOKEN or, off loopback, a random one)')
  .option('--allow-origin <url>', 'admit pages from this origin too; may be repeated', repeated)
  .option('--speed <n>', 'simulated seconds for each real one, or max', speed, 1)
  .option('--wait <n>', 'start once so many clients have said something', wholeNumber(0, 1000))
  .option('--log <file>', 'where to log what is said (default: out/orders-N.jsonl)')
  .option('--force', 'replace that file if it exists')
  .option('--seed <n>', "in place of the scenario's seed", wholeNumber(0, 2 ** 32 - 1))
  .option('--duration <time>', DURATION, seconds(0.1))
  .option('--starts <time>', STARTS, timeOfDay)
  .option('--crowd <profile>', CROWD)
  .option('--scale <length>', SCALE)
  .option('--threads <n>', THREADS, wholeNumber(1, LIMITS.threads))
  .option('--json', 'print the summary as JSON')
  .action(async (file, options) => (await import('./serve.ts')).serve(file, options));

program
  .command('direct')
  .description('give rules, events and orders in English to a run that is being served')
  .argument('[rules]', 'a file to send before the prompt')
  .option('--server <url>', 'as serve prints it', `ws://127.0.0.1:${USUAL_PORT}`)
  .option('--token <text>', "the server's token (default: THRONGWAY_TOKEN)")
  .option('--crowd <name>', 'take over this crowd for as long as the connection lasts')
  .option('--name <name>', 'the name to come back under (default: one made from the file)')
  .option('--json', 'print each answer as a line of JSON')
  .action(async (file, options) => (await import('./direct.ts')).direct(file, options));

program
  .command('check')
  .description('validate a scenario, a world or a profile, and warn of what is doubtful')
  .argument('<file>', 'YAML, JSON or a floor plan')
  .option('--scale <length>', SCALE)
  .option(
    '-o, --out <file>',
    'write it as one file of plain data, with the kinds that were inferred and the people who belong',
  )
  .option('--world-only', 'write a world or a floor plan without any people')
  .option('--starts <time>', STARTS, timeOfDay)
  .option('--crowd <profile>', CROWD)
  .option('--force', 'replace that file if it exists')
  .option('--json', 'print the findings as JSON')
  .action(async (file, options) => (await import('./check.ts')).check(file, options));

addImportCommand(program);

program
  .command('lexicon')
  .description('find what the things in a list of names are, and what can be done with them')
  .argument('<file>', 'lines of "object : keywords"; the keywords are optional')
  .option('--draw <file>', 'draw the hierarchy as SVG')
  .option('--modules <dir>', 'write a .mod file for each node of the hierarchy, keeping your edits')
  .option(
    '--database [file|url]',
    'write it all to SQLite (by default beside the list) or to mysql://user@host/database',
  )
  .option('--verbnet <dir>', "also take actions from this folder of VerbNet's XML files")
  .option('--no-ask', 'ask nothing about doubtful names')
  .option('--force', 'replace a drawing or stored rows even if they are your own or edited')
  .option('--json', 'print an entry for each line as JSON')
  .action(async (file, options) => (await import('./lexicon.ts')).lexicon(file, options));

program
  .command('measure')
  .description('measure flow, density and speed in recorded trajectories')
  .argument('<file>', 'PedPy text or JuPedSim SQLite')
  .option('--line <[name=]x1,y1,x2,y2>', 'a counting line, in metres; may be repeated', repeated)
  .option('--area <[name=]x,y,width,height>', 'a measuring area, in metres, or WKT; may be repeated', repeated)
  .option('--measures <file>', 'a scenario with measures, or a file of lines and areas')
  .option('--voronoi', 'measure the Voronoi density of each area too')
  .option('--fps <n>', "the recording's frames a second, if it does not say", frameRate)
  .option('--unit <m|cm|mm>', "the recording's unit of length, if it does not say", lengthUnit)
  .option('--from <time>', 'ignore what comes before', seconds(0))
  .option('--until <time>', 'ignore what comes after', seconds(0))
  .option('--frames <first-last>', 'measure only these frames', frameRange)
  .option('--json', 'print the figures as JSON')
  .action(async (file, options) => (await import('./measure.ts')).measure(file, options));

program
  .command('ratings')
  .description("turn a study's ratings of the seven parameters of temperament into a profile")
  .argument('<file>', 'CSV, with ratings from 1 to 5 under the names of the parameters')
  .addOption(new Option('--motion <model>', 'the model that it is for').choices(['walking', 'orca']).default('walking'))
  .option('-o, --out <file>', 'write the profile there')
  .option('--force', 'replace that file if it exists')
  .option('--json', 'print the means, the values and the profile as JSON')
  .action(async (file, options) => (await import('./ratings.ts')).ratings(file, options));

program
  .command('studio')
  .description('edit and watch the scenarios of a folder in a browser')
  .argument('[dir]', 'the folder', '.')
  .option('--port <n>', PORT, wholeNumber(0, 65_535), 7410)
  .action(async (dir, options) => (await import('./studio.ts')).studio(dir, options));

program
  .command('see')
  .description('find the shapes in pictures, how they lie to each other, and the things that they make')
  .argument('<image...>', 'PNG or JPEG')
  .option('--looks <file>', 'recognise the kinds of this world or scenario by their looks')
  .option('--relations <file>', 'a YAML file with relations of your own, each a name and its conditions')
  .option('--draw <file|dir>', 'write each picture with its boundaries, virtual lines and labels, as PNG')
  .option('--force', 'replace drawings that exist')
  .option('--json', 'print an entry for each picture as JSON')
  .action(async (files, options) => (await import('./see.ts')).see(files, options));

/** Says what went wrong, and gives the exit status. */
function explain(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  if (error instanceof InputError) {
    console.error([...new Set(error.problems.map(describeProblem))].join('\n'));
    return 2;
  }
  console.error(process.env.THRONGWAY_DEBUG ? error : `error: ${describeError(error)}`);
  return error instanceof UsageError || isBadPath(error) ? 2 : 1;
}

// A reader such as `head` may close the pipe early, which is no fault.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') process.exitCode = explain(error);
});

try {
  await program.parseAsync();
} catch (error) {
  process.exitCode = explain(error);
}

// The `import` command's flags, each of which overrides one assumption.
import type { Command } from 'commander';
import { repeated } from './flags.ts';

const pieces = (text: string): string[] => text.split(',').map((piece) => piece.trim());
const words = (text: string, earlier: string[] = []): string[] => [...earlier, ...pieces(text)];

export function addImportCommand(program: Command): void {
  program
    .command('import')
    .description('turn a floor plan into a world, and draw a preview of it')
    .argument('<plan>', 'DXF, IFC, SVG, GeoJSON, glTF, GLB, a Tiled map, WKT, a Moving AI grid or a PNG')
    .option('-o, --out <file>', 'the world, in YAML or JSON', 'world.yaml')
    .option('--link', 'write a short world that refers to the plan, and so follows its changes')
    .option('--scale <length>', 'of one unit, pixel or tile, as 0.05, "5 cm" or inch')
    .option('--width <length>', 'of the whole plan, in place of a scale')
    .option('--walls <names>', 'the layers or names that block the way; * stands for any text', words)
    .option('--walkable <names>', 'the layers or names that are floor', words)
    .option('--ignore <names>', 'layers or names to leave out', words)
    .option('--floors <names>', 'the only floors to import, as 0,-1', words)
    .option('--origin <longitude,latitude>', "where a map's x and y are 0", pieces)
    .option('--entrance <x,y[,floor]>', 'in place of the entrances that are found; may be repeated', repeated)
    .option('--exit <x,y[,floor]>', 'in place of the exits that are found; may be repeated', repeated)
    .option('--step <length>', 'the highest step that is walked up in a game level')
    .option('--slope <degrees>', 'the steepest slope that is walked on in a game level (45)')
    .option('--headroom <length>', 'the lowest ceiling that is walked under in a game level (1.8 m)')
    .option('--as-drawn', 'add no doors or stairs that the plan lacks')
    .option('--force', 'replace the world and its preview even if they are your own or edited')
    .option('--json', 'print the findings as JSON')
    .action(async (plan, { entrance, exit, ...options }) => {
      const places = { entrances: entrance?.map(pieces), exits: exit?.map(pieces) };
      return (await import('./import-text.ts')).importCommand(plan, { ...options, ...places });
    });
}

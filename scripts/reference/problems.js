// The codes of problems with the keys of their data, from the table that words them.
import { code } from './markdown.js';

export function problemsPage({ checker, constant }) {
  const lines = constant('SENTENCES', 'causes').properties.map(({ name, initializer }) => {
    const [data] = checker.getTypeAtLocation(initializer).getCallSignatures()[0].parameters;
    const keys = data ? checker.getTypeOfSymbol(data).getProperties() : [];
    return `- ${code(name.text)}${keys.length > 0 ? ': ' : ''}${keys.map((key) => code(key.name)).join(', ')}`;
  });
  return [
    '# Problems',
    `Bad input throws an \`InputError\`, which has a list of \`problems\`. The warnings of \`checkScenario\` and the losses in
\`simulation.restored.problems\` are problems too. Each has a \`code\`, its \`data\`, a \`message\` for people, and the \`path\` of
keys to the value. One from a file also has its \`file\`, \`line\` and \`column\`.`,
    `Branch on the code and the data, because messages may change. Later releases add codes, also for causes that are now
\`invalid\`. These are the codes, with the keys of their data:`,
    lines.join('\n'),
  ];
}

import type { ReactNode } from 'react';
import type { Table } from '../../../report.ts';

interface FiguresProps {
  label: string;
  table: Table;
  /** Makes each row's name a button. It is given the row's index, which is 0 for the first under the header. */
  onChoose?(row: number): void;
}

export const Figures = ({ label, table: [header, ...rows], onChoose }: FiguresProps): ReactNode => (
  <table className="figure-table" aria-label={label}>
    <thead>
      <tr>
        {header.map((text, i) => (
          <th key={i} scope="col">
            {text}
          </th>
        ))}
      </tr>
    </thead>
    <tbody>
      {rows.map(([name, ...cells], row) => (
        <tr key={row}>
          <th scope="row">{onChoose ? <button onClick={() => onChoose(row)}>{name}</button> : name}</th>
          {cells.map((text, i) => (
            <td key={i} className={text.endsWith('*') ? 'marked' : undefined}>
              {text}
            </td>
          ))}
        </tr>
      ))}
    </tbody>
  </table>
);

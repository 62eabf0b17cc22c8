// What is wrong or doubtful in the scenario. Each leads to its place in the text.
import { CircleAlert, TriangleAlert } from 'lucide-react';
import { basename } from 'pathe';
import { useState, type ReactNode } from 'react';
import type { Problem } from '../../../index.ts';
import { counted } from '../../../report.ts';
import { useRun } from '../run/state.ts';
import { showInText } from '../text/problems.ts';

const MOST_SHOWN = 30;

const Row = ({ problem, isError }: { problem: Problem; isError?: boolean }): ReactNode => (
  <button className={isError ? 'error' : 'warning'} onClick={() => showInText(problem)}>
    {isError ? <CircleAlert /> : <TriangleAlert />}
    <span>{problem.message}</span>
    {problem.file && (
      <small>
        {basename(problem.file)}:{problem.line}
      </small>
    )}
  </button>
);

export function Problems(): ReactNode {
  const { errors = [], warnings = [] } = useRun((state) => state.resolution) ?? {};
  const [isOpen, setOpen] = useState(false);
  if (errors.length + warnings.length === 0) return null;
  return (
    <div className="problems float" role={errors.length > 0 ? 'alert' : undefined}>
      {errors.slice(0, 3).map((problem, i) => (
        <Row key={i} problem={problem} isError />
      ))}
      {isOpen && warnings.slice(0, MOST_SHOWN).map((problem, i) => <Row key={i} problem={problem} />)}
      {warnings.length > 0 && (
        <button className="warning" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          <TriangleAlert /> {counted(warnings.length, 'warning')}
        </button>
      )}
    </div>
  );
}

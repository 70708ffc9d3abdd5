import type { ReactElement } from 'react';

interface Bar {
  readonly value: number;
  readonly text: string;
}

interface ComparisonBarsProps {
  readonly gpu?: Bar;
  readonly cpu?: Bar;
}

/** Two bars on one linear scale. */
export function ComparisonBars({ gpu, cpu }: ComparisonBarsProps): ReactElement {
  const maxValue = Math.max(gpu?.value ?? 0, cpu?.value ?? 0);
  return (
    <dl className="bars">
      {Object.entries({ gpu, cpu }).map(([side, bar]) => (
        <div key={side} className={side}>
          <dt>{side.toUpperCase()}</dt>
          <dd className="bar" aria-hidden>
            {!!bar?.value && <span style={{ width: `${(100 * bar.value) / maxValue}%` }} />}
          </dd>
          <dd>{bar?.text ?? '–'}</dd>
        </div>
      ))}
    </dl>
  );
}

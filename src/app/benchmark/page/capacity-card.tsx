import type { ReactElement } from 'react';
import { formatSize } from '../format.ts';
import { formatBallCapacity } from '../report.ts';
import type { Capacity } from '../results.ts';
import { CAPACITY_SIZE } from '../workloads.ts';
import { ComparisonBars } from './comparison-bars.tsx';

export function CapacityCard({ capacity }: { readonly capacity?: Capacity }): ReactElement {
  const toBar = (count?: number) =>
    count === undefined ? undefined : { value: count, text: formatBallCapacity(count) };
  return (
    <article className="card capacity" aria-label="Metaballs at 60 fps">
      <div>
        <h3>Metaballs at 60 fps</h3>
        <p className="text-secondary">
          The most flat balls that each side sustains at {formatSize(CAPACITY_SIZE)}. The CPU uses all its cores.
        </p>
      </div>
      <ComparisonBars gpu={toBar(capacity?.gpu)} cpu={toBar(capacity?.cpuAllCores)} />
    </article>
  );
}

import type { ReactElement } from 'react';
import { formatFrameMs, formatSpeedUp, type Timing } from '../report.ts';
import { findPrimaryResult } from '../results.ts';
import { useBenchmarkStore } from '../store.ts';
import type { Workload } from '../workloads.ts';
import { ComparisonBars } from './comparison-bars.tsx';

function WorkloadCard({ name }: { readonly name: string }): ReactElement {
  const result = useBenchmarkStore(({ results }) => results && findPrimaryResult(results, name));
  const thumbnail = useBenchmarkStore(({ thumbnails }) => thumbnails[name]);
  const toBar = (timing?: Timing) => timing && { value: timing.frameMs, text: `${formatFrameMs(timing)} ms` };
  return (
    <article className="card workload" aria-label={name}>
      <div className="thumbnail">{thumbnail && <img src={thumbnail} alt={`The timed frame of ${name}`} />}</div>
      <header>
        <h3>{name}</h3>
        {result?.gpu && (
          <p className="speed-up">
            <span className="visually-hidden">Speed-up: </span>
            {formatSpeedUp(result)}
          </p>
        )}
      </header>
      <ComparisonBars gpu={toBar(result?.gpu)} cpu={toBar(result?.cpuOneThread)} />
    </article>
  );
}

interface WorkloadCardsProps {
  readonly workloads: readonly Workload[];
  readonly isCompact?: boolean;
}

export function WorkloadCards({ workloads, isCompact }: WorkloadCardsProps): ReactElement {
  return (
    <div className={isCompact ? 'workloads compact' : 'workloads'}>
      {workloads.map(({ name }) => (
        <WorkloadCard key={name} name={name} />
      ))}
    </div>
  );
}

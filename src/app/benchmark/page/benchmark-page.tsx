import type { ReactElement } from 'react';
import { PageHeader } from '../../ui/page-header.tsx';
import { formatSize } from '../format.ts';
import { findPrimaryResult } from '../results.ts';
import { useBenchmarkStore } from '../store.ts';
import { EFFECT_WORKLOADS, FEATURE_WORKLOADS, PREFERRED_SIZE, QUICK_FEATURE_SIZE } from '../workloads.ts';
import { CapacityCard } from './capacity-card.tsx';
import { BallCountChart, PixelCountChart } from './charts.tsx';
import { ResultsTable } from './results-table.tsx';
import { RunControls } from './run-controls.tsx';
import { Section } from './section.tsx';
import { SideBySide } from './side-by-side.tsx';
import { Summary } from './summary.tsx';
import { WorkloadCards } from './workload-cards.tsx';

export function BenchmarkPage(): ReactElement {
  const results = useBenchmarkStore((state) => state.results);
  const sizeText = formatSize(results?.primarySize ?? PREFERRED_SIZE);
  const featureResult = results && findPrimaryResult(results, FEATURE_WORKLOADS[0].name);
  return (
    <>
      <PageHeader rootUrl="./" links={{ Examples: 'docs/examples.html' }} />
      <main>
        <div className="introduction">
          <Summary results={results} />
          <RunControls />
        </div>
        <Section title="Effects" description={`One frame at ${sizeText}, on the GPU and on one CPU thread.`}>
          <WorkloadCards workloads={EFFECT_WORKLOADS} />
        </Section>
        <Section title="Scaling" description="Time per frame on logarithmic axes. Lower is faster.">
          <div className="charts">
            <PixelCountChart results={results} />
            <BallCountChart results={results} />
          </div>
          <CapacityCard capacity={results?.capacity} />
        </Section>
        <Section
          title="Looks and filters"
          description={`At ${formatSize(featureResult ?? QUICK_FEATURE_SIZE)}. Each filter includes the layer below it.`}
        >
          <WorkloadCards workloads={FEATURE_WORKLOADS} isCompact />
        </Section>
        <SideBySide />
        {results && <ResultsTable results={results} />}
      </main>
    </>
  );
}

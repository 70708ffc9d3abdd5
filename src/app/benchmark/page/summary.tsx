import { TriangleAlert } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatRatio } from '../format.ts';
import { describeGpuLimitation, describeMachine, PARTIAL_RUN_NOTICE } from '../report.ts';
import { type BenchmarkResults, findPrimaryResult, getSpeedUp } from '../results.ts';
import { useBenchmarkStore } from '../store.ts';
import { EFFECT_WORKLOADS } from '../workloads.ts';

/** The geometric mean over the effects that have been timed. */
function getMeanSpeedUp(results: BenchmarkResults): number | undefined {
  const speedUps = EFFECT_WORKLOADS.flatMap(({ name }) => findPrimaryResult(results, name) ?? []).flatMap(
    (result) => getSpeedUp(result) ?? [],
  );
  return speedUps.length > 0
    ? speedUps.reduce((product, value) => product * value) ** (1 / speedUps.length)
    : undefined;
}

export function Summary({ results }: { readonly results?: BenchmarkResults }): ReactElement {
  const isRunning = useBenchmarkStore((state) => !!state.progress);
  const speedUp = results && getMeanSpeedUp(results);
  const notices = results
    ? [describeGpuLimitation(results), results.isPartial && !isRunning && PARTIAL_RUN_NOTICE]
    : [];
  return (
    <div className="summary">
      <h1>GPU against CPU</h1>
      <p className="headline">
        {speedUp ? (
          <>
            {results.gpu?.isSoftware ? 'This software rasteriser' : 'Your GPU'} is{' '}
            <strong>{formatRatio(speedUp)}</strong> as fast as one CPU thread
          </>
        ) : (
          'The same frames, drawn by your GPU and by your CPU'
        )}
      </p>
      {results && (
        <p className="text-secondary">
          {speedUp && 'The geometric mean of the effects below. '}
          {describeMachine(results)}
        </p>
      )}
      {notices.map(
        (text) =>
          text && (
            <p key={text} className="notice">
              <TriangleAlert aria-hidden /> {text}
            </p>
          ),
      )}
    </div>
  );
}

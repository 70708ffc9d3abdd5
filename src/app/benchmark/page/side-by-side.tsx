import { Columns2, Square } from 'lucide-react';
import { type ReactElement, useEffect, useRef, useState } from 'react';
import { formatNumber, formatSize } from '../format.ts';
import type { Side } from '../split-view.ts';
import { useBenchmarkStore } from '../store.ts';
import { ALL_WORKLOADS, type BenchmarkCase, SIZES } from '../workloads.ts';
import { Section } from './section.tsx';

/** The left half of the CPU's frames beside the right half of the GPU's, for as long as it is mounted. */
function SplitView({ workload, size }: BenchmarkCase): ReactElement {
  const containerRef = useRef<HTMLDivElement>(null);
  const [fpsBySide, setFpsBySide] = useState<Partial<Record<Side, number>>>({});
  const [errorMessage, setErrorMessage] = useState<string>();
  useEffect(() => {
    const controller = new AbortController();
    const { signal } = controller;
    const container = containerRef.current as HTMLElement;
    const handleFps = (side: Side, fps: number): void => setFpsBySide((previous) => ({ ...previous, [side]: fps }));
    import('../split-view.ts')
      .then(({ runSplitView }) => runSplitView(container, { workload, size }, handleFps, signal))
      .catch((error) => signal.aborted || setErrorMessage(error.message));
    return () => controller.abort();
  }, [workload, size]);
  const formatFps = (fps?: number): string => (fps === undefined ? '–' : `${formatNumber(fps)} fps`);
  return (
    <div className="card split-view">
      <div ref={containerRef} />
      <p className="cpu">CPU, all cores: {formatFps(fpsBySide.cpu)}</p>
      <p className="gpu">GPU: {formatFps(fpsBySide.gpu)}</p>
      {errorMessage && (
        <p role="alert" className="error">
          {errorMessage}
        </p>
      )}
    </div>
  );
}

export function SideBySide(): ReactElement {
  const isRunning = useBenchmarkStore((state) => !!state.progress);
  const [isWatching, setIsWatching] = useState(false);
  const [workloadIndex, setWorkloadIndex] = useState(0);
  const [sizeIndex, setSizeIndex] = useState(1);
  // The split view would disturb a run, so a run ends it.
  if (isRunning && isWatching) setIsWatching(false);
  const actions = (
    <>
      <select
        className="button"
        aria-label="Scene to watch"
        value={workloadIndex}
        onChange={({ target }) => setWorkloadIndex(target.selectedIndex)}
      >
        {ALL_WORKLOADS.map(({ name }, index) => (
          <option key={name} value={index}>
            {name}
          </option>
        ))}
      </select>
      <select
        className="button"
        aria-label="Size to watch"
        value={sizeIndex}
        onChange={({ target }) => setSizeIndex(target.selectedIndex)}
      >
        {SIZES.map((size, index) => (
          <option key={size.width} value={index}>
            {formatSize(size)}
          </option>
        ))}
      </select>
      <button type="button" className="button" aria-disabled={isRunning} onClick={() => setIsWatching(!isWatching)}>
        {isWatching ? <Square aria-hidden /> : <Columns2 aria-hidden />}
        {isWatching ? 'Close' : 'Watch'}
      </button>
    </>
  );
  return (
    <Section
      title="Side by side"
      description="Each side draws as fast as it can, so the slower one falls behind. They share the machine."
      actions={actions}
    >
      {isWatching && (
        <SplitView
          key={`${workloadIndex} ${sizeIndex}`}
          workload={ALL_WORKLOADS[workloadIndex]}
          size={SIZES[sizeIndex]}
        />
      )}
    </Section>
  );
}

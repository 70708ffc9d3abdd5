import { type ReactElement, useMemo } from 'react';
import { formatNumber, formatSize } from '../format.ts';
import { findTiming, SERIES_KEYS, SERIES_LABELS, type SeriesKey, sortCases } from '../report.ts';
import { type BenchmarkResults, type CaseResult, findPrimaryResult } from '../results.ts';
import {
  BALL_COUNTS,
  createBallWorkload,
  EFFECT_WORKLOADS,
  PREFERRED_SIZE,
  QUICK_BALL_COUNTS,
  SIZES,
} from '../workloads.ts';
import { type ChartPoint, type LineStyle, LogChart } from './log-chart.tsx';

interface ChartProps {
  readonly results?: BenchmarkResults;
}

const EFFECT_COLORS = ['#ff6fae', '#ffb938', '#a78bff', '#55c8ff'];
const NEUTRAL_COLOR = '#a9a7b9';

const SERIES_STYLES: Record<SeriesKey, LineStyle> = {
  gpu: { color: '#4fe0b0', isDashed: false },
  gpuBaseline: { color: '#55c8ff', isDashed: false },
  cpuOneThread: { color: '#ff9a62', isDashed: true },
  cpuAllCores: { color: '#ffd98a', isDashed: true },
};

const PIXEL_TICKS = SIZES.map(({ width, height }) => ({ value: width * height, label: `${height}p` }));
const [QUICK_BALL_TICKS, BALL_TICKS] = [QUICK_BALL_COUNTS, BALL_COUNTS].map((counts) =>
  counts.map((value) => ({ value, label: formatNumber(value) })),
);

const PIXEL_LEGEND = [
  ...EFFECT_WORKLOADS.map(({ name }, index) => ({ label: name, color: EFFECT_COLORS[index], isDashed: false })),
  { label: SERIES_LABELS.gpu, color: NEUTRAL_COLOR, isDashed: false },
  { label: SERIES_LABELS.cpuOneThread, color: NEUTRAL_COLOR, isDashed: true },
];
const BALL_LEGEND = SERIES_KEYS.map((key) => ({ label: SERIES_LABELS[key], ...SERIES_STYLES[key] }));

/** Returns an empty list if the series was not measured in `result`. */
function toPoints(x: number, result: CaseResult | undefined, key: SeriesKey): ChartPoint[] {
  const timing = result && findTiming(result, key);
  return timing ? [{ x, y: timing.frameMs, isEstimate: !!timing.isEstimate }] : [];
}

export function PixelCountChart({ results }: ChartProps): ReactElement {
  const series = useMemo(
    () =>
      EFFECT_WORKLOADS.flatMap(({ name }, index) =>
        (['gpu', 'cpuOneThread'] as const).map((key) => ({
          label: `${name}, ${SERIES_LABELS[key]}`,
          color: EFFECT_COLORS[index],
          isDashed: SERIES_STYLES[key].isDashed,
          points: (results ? sortCases(results) : [])
            .filter(({ workload }) => workload === name)
            .flatMap((result) => toPoints(result.width * result.height, result, key)),
        })),
      ),
    [results],
  );
  return <LogChart title="Time against pixels" ticks={PIXEL_TICKS} series={series} legend={PIXEL_LEGEND} />;
}

export function BallCountChart({ results }: ChartProps): ReactElement {
  const series = useMemo(
    () =>
      SERIES_KEYS.map((key, index) => ({
        ...BALL_LEGEND[index],
        points: BALL_COUNTS.flatMap((count) =>
          toPoints(count, results && findPrimaryResult(results, createBallWorkload(count).name), key),
        ),
      })),
    [results],
  );
  const hasAllCounts = series.some(({ points }) => points.length > QUICK_BALL_COUNTS.length);
  const title = `Time against the number of metaballs, at ${formatSize(results?.primarySize ?? PREFERRED_SIZE)}`;
  return (
    <LogChart title={title} ticks={hasAllCounts ? BALL_TICKS : QUICK_BALL_TICKS} series={series} legend={BALL_LEGEND} />
  );
}

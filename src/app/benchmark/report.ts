// The texts and the table of the results. The page and the saved files share them, so the two always agree.
import { MAX_SOURCE_COUNT } from '../../effects/metaballs/source-schema.ts';
import { formatNumber, formatPercentage, formatRatio, formatSize } from './format.ts';
import { type BenchmarkResults, type CaseResult, getSpeedUp } from './results.ts';
import type { FrameTiming } from './timing.ts';
import { ALL_WORKLOADS } from './workloads.ts';

export const ESTIMATE_MARK = '≈';
const NOT_MEASURED = '–';

/** With 10,000 balls, many pixels lie on an edge, where an error of 0.02 pixels exceeds 3 levels. */
const MIN_MATCHING_PIXEL_FRACTION = 0.9;

export const SERIES_LABELS = {
  gpu: 'GPU',
  cpuOneThread: 'CPU, one thread',
  cpuAllCores: 'CPU, all cores',
  gpuBaseline: 'GPU, direct port',
};

export type SeriesKey = keyof typeof SERIES_LABELS;

export const SERIES_KEYS = Object.keys(SERIES_LABELS) as SeriesKey[];

export type Timing = FrameTiming & { readonly isEstimate?: boolean };

export const PARTIAL_RUN_NOTICE = 'Partial run: it ended before all cases were timed.';

export const TABLE_LEGEND =
  `Times are in milliseconds per frame, ± half the interquartile range. ${ESTIMATE_MARK} marks an estimate, scaled ` +
  'from evenly spread rows. The speed-up is the GPU against one CPU thread. Matching pixels are within 3 levels of ' +
  `the CPU's. ${NOT_MEASURED} means not measured.`;

export function findTiming(result: CaseResult, key: SeriesKey): Timing | undefined {
  const timing = result[key];
  return typeof timing === 'object' ? timing : undefined;
}

export function formatFrameMs({ frameMs, isEstimate }: Timing): string {
  return `${isEstimate ? ESTIMATE_MARK : ''}${formatNumber(frameMs)}`;
}

export function formatSpeedUp(result: CaseResult): string {
  const speedUp = getSpeedUp(result);
  if (speedUp === undefined) return 'no WebGL2';
  return `${result.cpuOneThread.isEstimate ? ESTIMATE_MARK : ''}${formatRatio(speedUp)}`;
}

/** The search ends at the library's limit, which a fast GPU reaches. */
export function formatBallCapacity(count: number): string {
  return `${formatNumber(count)}${count >= MAX_SOURCE_COUNT ? '+' : ''}`;
}

export function describeMachine({ gpu, coreCount }: BenchmarkResults): string {
  return `GPU: ${gpu?.name ?? 'none'}. CPU: ${coreCount} logical ${coreCount === 1 ? 'core' : 'cores'}.`;
}

/** Returns `undefined` if the results come from a hardware GPU. */
export function describeGpuLimitation({ gpu }: BenchmarkResults): string | undefined {
  if (!gpu) return 'This browser has no WebGL2 (it is disabled, or the driver is blocked), so only the CPU is timed.';
  return gpu.isSoftware
    ? 'WebGL runs on a software rasteriser here. The “GPU” figures come from the CPU too, and say nothing about a real GPU.'
    : undefined;
}

export function describeCapacity({ capacity }: BenchmarkResults): string | undefined {
  if (!capacity) return undefined;
  const gpuText = capacity.gpu === undefined ? '' : `${formatBallCapacity(capacity.gpu)} on the GPU, `;
  const cpuText = `${formatBallCapacity(capacity.cpuAllCores)} on all CPU cores`;
  return `Flat metaballs at 60 fps and ${formatSize(capacity)}: ${gpuText}${cpuText}.`;
}

/** The cases by workload, and then by size. */
export function sortCases({ cases }: BenchmarkResults): CaseResult[] {
  const getIndex = ({ workload }: CaseResult): number => ALL_WORKLOADS.findIndex(({ name }) => name === workload);
  return [...cases].sort((first, second) => getIndex(first) - getIndex(second) || first.width - second.width);
}

function formatTimingCell(result: CaseResult, key: SeriesKey): string {
  const timing = findTiming(result, key);
  if (!timing) return (result[key] as string | undefined) ?? NOT_MEASURED;
  // Four decimals remove float64 rounding noise between equal samples.
  const halfSpread = Number(Number((timing.spreadMs / 2).toFixed(4)).toPrecision(1));
  return halfSpread && !timing.isEstimate ? `${formatFrameMs(timing)} ± ${halfSpread}` : formatFrameMs(timing);
}

function formatAgreementCell(fraction: number | undefined): string {
  if (fraction === undefined) return NOT_MEASURED;
  return `${formatPercentage(fraction)}${fraction < MIN_MATCHING_PIXEL_FRACTION ? ', images differ' : ''}`;
}

export function createTable(results: BenchmarkResults): { headings: string[]; rows: string[][] } {
  const labels = Object.values(SERIES_LABELS);
  return {
    headings: ['Scene', 'Size', 'Speed-up', ...labels, 'GPU timer', 'Readback', 'Matching pixels'],
    rows: sortCases(results).map((result) => [
      result.workload,
      formatSize(result),
      formatSpeedUp(result),
      ...SERIES_KEYS.map((key) => formatTimingCell(result, key)),
      ...[result.gpu?.timerMs, result.gpu?.readbackMs].map((ms) =>
        ms === undefined ? NOT_MEASURED : formatNumber(ms),
      ),
      formatAgreementCell(result.matchingPixelFraction),
    ]),
  };
}

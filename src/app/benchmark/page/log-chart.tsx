import {
  Chart,
  type ChartConfiguration,
  LineController,
  LineElement,
  LogarithmicScale,
  type Plugin,
  PointElement,
  Tooltip,
} from 'chart.js';
import { type ReactElement, useEffect, useRef } from 'react';
import { FRAME_BUDGET_MS } from '../capacity.ts';
import { formatMs, formatNumber } from '../format.ts';
import { ESTIMATE_MARK } from '../report.ts';

export interface ChartPoint {
  readonly x: number;
  /** In milliseconds. */
  readonly y: number;
  readonly isEstimate: boolean;
}

export interface LineStyle {
  readonly color: string;
  readonly isDashed: boolean;
}

interface LegendEntry extends LineStyle {
  readonly label: string;
}

interface ChartData {
  /** The labelled values of the x axis, in ascending order. */
  readonly ticks: readonly { readonly value: number; readonly label: string }[];
  readonly series: readonly (LegendEntry & { readonly points: ChartPoint[] })[];
}

const SURFACE_COLOR = '#121218';
const GRID_COLOR = '#ffffff12';
const TEXT_COLOR = '#a9a7b9';
/** The factor by which the x axis extends beyond its first and last tick. */
const X_MARGIN = 1.25;

Chart.register(LineController, LineElement, LogarithmicScale, PointElement, Tooltip);
Chart.defaults.color = TEXT_COLOR;
Chart.defaults.font.family = '"Inter Variable", system-ui, sans-serif';

/** Shades the frame times that sustain 60 frames per second. */
const frameBudgetPlugin: Plugin<'line'> = {
  id: 'frameBudget',
  beforeDatasetsDraw({ ctx: context, chartArea: { left, right, bottom }, scales }) {
    const top = scales.y.getPixelForValue(FRAME_BUDGET_MS);
    context.save();
    context.fillStyle = '#4fe0b010';
    context.fillRect(left, top, right - left, bottom - top);
    context.fillStyle = '#4fe0b066';
    context.fillRect(left, Math.round(top), right - left, 1);
    context.fillStyle = '#4fe0b0';
    context.font = `11px ${Chart.defaults.font.family}`;
    context.textAlign = 'right';
    context.fillText('60 fps or more', right - 8, bottom - 8);
    context.restore();
  },
};

function formatDuration(milliseconds: number): string {
  return milliseconds < 1000 ? formatMs(milliseconds) : `${formatNumber(milliseconds / 1000)} s`;
}

/** The powers of ten that enclose `times` and the frame budget. */
function getDecades(times: readonly number[]): number[] {
  const minExponent = Math.floor(Math.log10(Math.min(1, ...times)));
  const maxExponent = Math.ceil(Math.log10(Math.max(100, ...times)));
  return Array.from({ length: maxExponent - minExponent + 1 }, (_, index) => 10 ** (minExponent + index));
}

function createChartConfig({ ticks, series }: ChartData): ChartConfiguration<'line', ChartPoint[]> {
  const decades = getDecades(series.flatMap(({ points }) => points.map(({ y }) => y)));
  const getTickLabel = (x: unknown): string => ticks.find(({ value }) => value === x)?.label ?? '';
  const createAxis = (tickValues: readonly number[], margin: number, formatTick: (value: number) => string) => ({
    type: 'logarithmic' as const,
    min: tickValues[0] / margin,
    max: tickValues[tickValues.length - 1] * margin,
    afterBuildTicks: (scale: { ticks: { value: number }[] }) => {
      scale.ticks = tickValues.map((value) => ({ value }));
    },
    border: { display: false },
    grid: { color: GRID_COLOR, drawTicks: false },
    ticks: { padding: 8, autoSkip: false, callback: (value: string | number) => formatTick(Number(value)) },
  });
  return {
    type: 'line',
    plugins: [frameBudgetPlugin],
    data: {
      datasets: series.map(({ label, color, isDashed, points }) => ({
        label,
        data: points,
        borderColor: color,
        borderWidth: isDashed ? 1.5 : 2.5,
        borderDash: isDashed ? [5, 4] : [],
        pointRadius: 3.5,
        pointBorderWidth: 1.5,
        pointBackgroundColor: points.map(({ isEstimate }) => (isEstimate ? SURFACE_COLOR : color)),
      })),
    },
    options: {
      // An animation would compete with the measurement.
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: 'nearest', intersect: false },
      scales: {
        x: createAxis(
          ticks.map(({ value }) => value),
          X_MARGIN,
          getTickLabel,
        ),
        y: createAxis(decades, 1, formatDuration),
      },
      plugins: {
        tooltip: {
          displayColors: false,
          callbacks: {
            title: ([{ parsed }]) => getTickLabel(parsed.x),
            label({ dataset, raw }) {
              const { y, isEstimate } = raw as ChartPoint;
              return `${dataset.label}: ${isEstimate ? ESTIMATE_MARK : ''}${formatDuration(y)}`;
            },
          },
        },
      },
    },
  };
}

interface LogChartProps extends ChartData {
  readonly title: string;
  readonly legend: readonly LegendEntry[];
}

export function LogChart({ title, ticks, series, legend }: LogChartProps): ReactElement {
  const canvasRef = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const chart = new Chart(canvasRef.current as HTMLCanvasElement, createChartConfig({ ticks, series }));
    return () => chart.destroy();
  }, [ticks, series]);
  return (
    <figure className="card chart">
      <h3>{title}</h3>
      <div className="plot">
        <canvas ref={canvasRef} role="img" aria-label={`${title}. The table has the same figures.`} />
      </div>
      <ul className="legend">
        {legend.map(({ label, color, isDashed }) => (
          <li key={label}>
            <span style={{ borderTop: `2px ${isDashed ? 'dashed' : 'solid'} ${color}` }} /> {label}
          </li>
        ))}
        <li>
          <span className="estimate" /> Estimate
        </li>
      </ul>
    </figure>
  );
}

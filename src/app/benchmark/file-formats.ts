import { escapeMarkdown, formatMarkdownHeader, formatMarkdownRow } from './format.ts';
import {
  createTable,
  describeCapacity,
  describeGpuLimitation,
  describeMachine,
  findTiming,
  PARTIAL_RUN_NOTICE,
  SERIES_KEYS,
  sortCases,
  TABLE_LEGEND,
} from './report.ts';
import { type BenchmarkResults, type CaseResult, getSpeedUp } from './results.ts';

type CsvValue = string | number | boolean | undefined;

export interface FileFormat {
  readonly extension: string;
  serialize(results: BenchmarkResults): string;
}

/** A leading apostrophe keeps a spreadsheet from evaluating text, such as a driver's name, as a formula. */
function formatCsvCell(value: CsvValue): string {
  if (typeof value !== 'string') return String(value ?? '');
  const text = /^[=+\-@\t\r]/.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function createCsvRecord(result: CaseResult, results: BenchmarkResults): Record<string, CsvValue> {
  const timingEntries = SERIES_KEYS.flatMap((key) => {
    const prefix = key.replace(/[A-Z]/g, '_$&').toLowerCase();
    const timing = findTiming(result, key);
    return [
      [`${prefix}_ms`, timing?.frameMs],
      [`${prefix}_spread_ms`, timing?.spreadMs],
      ...(key.startsWith('cpu') ? [[`${prefix}_is_estimate`, timing?.isEstimate]] : []),
    ];
  });
  return {
    scene: result.workload,
    width: result.width,
    height: result.height,
    speed_up: getSpeedUp(result),
    ...Object.fromEntries(timingEntries),
    gpu_timer_ms: result.gpu?.timerMs,
    readback_ms: result.gpu?.readbackMs,
    matching_pixel_fraction: result.matchingPixelFraction,
    gpu_balls_at_60_fps: results.capacity?.gpu,
    cpu_balls_at_60_fps: results.capacity?.cpuAllCores,
    gpu_name: results.gpu?.name,
    is_software_rasteriser: results.gpu?.isSoftware,
    core_count: results.coreCount,
    is_partial_run: results.isPartial,
  };
}

function serializeCsv(results: BenchmarkResults): string {
  const records = sortCases(results).map((result) => createCsvRecord(result, results));
  const lines = [Object.keys(records[0] ?? {}), ...records.map(Object.values)];
  return lines.map((cells) => `${cells.map(formatCsvCell).join()}\r\n`).join('');
}

function serializeJson(results: BenchmarkResults): string {
  const cases = sortCases(results).map((result) => ({ ...result, speedUp: getSpeedUp(result) }));
  return `${JSON.stringify({ ...results, cases }, null, 2)}\n`;
}

function serializeMarkdown(results: BenchmarkResults): string {
  const { headings, rows } = createTable(results);
  const paragraphs = [
    results.isPartial ? PARTIAL_RUN_NOTICE : undefined,
    describeMachine(results),
    describeGpuLimitation(results),
    describeCapacity(results),
    TABLE_LEGEND,
  ].flatMap((text) => (text ? [escapeMarkdown(text)] : []));
  const table = [formatMarkdownHeader(headings), ...rows.map(formatMarkdownRow)].join('\n');
  return `${[...paragraphs, table].join('\n\n')}\n`;
}

export const FILE_FORMATS: Record<string, FileFormat> = {
  JSON: { extension: 'json', serialize: serializeJson },
  CSV: { extension: 'csv', serialize: serializeCsv },
  Markdown: { extension: 'md', serialize: serializeMarkdown },
};

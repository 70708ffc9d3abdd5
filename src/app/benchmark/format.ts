export interface Size {
  readonly width: number;
  readonly height: number;
}

const numberFormat = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

/** Three significant digits, with thousands separators. */
export function formatNumber(value: number): string {
  return numberFormat.format(value);
}

export function formatMs(milliseconds: number): string {
  return `${formatNumber(milliseconds)} ms`;
}

export function formatRatio(ratio: number): string {
  return `${formatNumber(ratio < 10 ? Number(ratio.toPrecision(2)) : ratio)}×`;
}

/** Rounds down, so that only 1 gives 100%. */
export function formatPercentage(fraction: number): string {
  return `${Math.floor(1000 * fraction) / 10}%`;
}

export function formatSize({ width, height }: Size): string {
  return `${width}×${height}`;
}

/** Keeps text from outside the project, such as a driver's name, from becoming markup. */
export function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_[\]<>|&]/g, '\\$&').replace(/\s+/g, ' ');
}

export function formatMarkdownRow(cells: readonly string[]): string {
  return `| ${cells.map(escapeMarkdown).join(' | ')} |`;
}

export function formatMarkdownHeader(headings: readonly string[]): string {
  return `${formatMarkdownRow(headings)}\n${formatMarkdownRow(headings.map(() => '---'))}`;
}

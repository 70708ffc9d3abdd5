import { mayContainColor, parseColorToken } from './color-list.ts';
import {
  isNumber,
  parseByteChannels,
  parseLeadingChannels,
  splitWords,
  type TextLine,
  throwLineError,
} from './lines.ts';

const FRACTINT_COLOR_COUNT = 256;

const CHANNEL_NAMES = [/^r(?:ed)?$/i, /^g(?:reen)?$/i, /^b(?:lue)?$/i];
const ALPHA_NAME = /^a(?:lpha)?$/i;
const HEX_NAME = /^hex(?:[ _]?(?:code|value))?$/i;

/** Splits at the delimiter of `header`, except inside double quotes. Without a delimiter it splits at spaces. */
function splitFields(line: TextLine, header = line): string[] {
  const delimiter = ['\t', ';', ','].find((character) => header.text.includes(character));
  if (!delimiter) return splitWords(line);
  const fields = line.text.matchAll(new RegExp(`(?:^|${delimiter}) *(?:"((?:[^"]|"")*)"|([^${delimiter}]*))`, 'g'));
  return Array.from(fields, ([, quoted, plain]) => (quoted ?? plain).trim());
}

/** The indices of the channel columns, or of the one hex column. Empty if `header` names neither. */
function findColorColumns(header: TextLine): number[] {
  const names = splitFields(header);
  const findColumn = (pattern: RegExp): number => names.findIndex((name) => pattern.test(name));
  const channelColumns = CHANNEL_NAMES.map(findColumn);
  if (!channelColumns.includes(-1)) return [...channelColumns, findColumn(ALPHA_NAME)].filter((column) => column >= 0);
  return /[\t;,]/.test(header.text) ? [findColumn(HEX_NAME)].filter((column) => column >= 0) : [];
}

export function isColorHeader(line: TextLine): boolean {
  return findColorColumns(line).length > 0;
}

/** Whether `line` consists of column names for `row`, as opposed to a title. */
export function isHeaderOf(line: TextLine, row: TextLine): boolean {
  const names = splitFields(line, row).filter(Boolean);
  if (/^\S+[\t;,]/.test(row.text) && names.length > 1) return true;
  return names.length === splitWords(row).length && names.filter((name) => name.length === 1).length > 1;
}

/** A CSV or TSV table whose header names the colour columns. */
export function parseNamedColumns(header: TextLine, rows: readonly TextLine[]): string[] {
  const columns = findColorColumns(header);
  const columnCount = splitFields(header).length;
  const table = rows.map((row) => {
    const fields = splitFields(row, header);
    // A surplus field shifts the columns, unless it follows them all.
    if (fields.slice(columnCount).some(isNumber))
      throwLineError(row, `has more than the header's ${columnCount} fields`);
    return columns.map((column) => fields[column] ?? '');
  });
  if (columns.length === 1) return rows.map((row, index) => parseColorToken(row, table[index][0]));
  // An alpha column with no value above 1 is in the range 0 to 1, as in CSS.
  if (columns.length === 4 && table.every(([, , , alpha]) => isNumber(alpha) && Number(alpha) <= 1)) {
    for (const channels of table) channels[3] = String(Math.round(255 * Number(channels[3])));
  }
  return rows.map((row, index) => parseByteChannels(row, table[index]));
}

export function startsWithNumbers(line: TextLine): boolean {
  const [first, second] = splitWords(line);
  return isNumber(first) && isNumber(second);
}

function isRgbRow(line: TextLine): boolean {
  return (
    splitWords(line)
      .slice(0, 3)
      .filter((word) => /^\d+$/.test(word) && Number(word) <= 255).length === 3
  );
}

/** A fourth number in every row could be alpha, or blue after an index. Only a row counter is certainly a comment. */
function assertThreeColumns(rows: readonly TextLine[]): void {
  const fourthWords = rows.map((row) => splitWords(row)[3]);
  if (rows.length === 0 || !fourthWords.every(isNumber)) return;
  if (rows.length > 2 && fourthWords.every((word, index) => Number(word) === Number(fourthWords[0]) + index)) return;
  throwLineError(rows[0], 'has more than 3 numbers; add a header row such as "index,r,g,b" or "r,g,b,a"');
}

/**
 * Rows of red, green and blue, as in a Fractint map. Free text may follow each row, and the last row. Fractint reads
 * only 256 rows, but a longer list is identical in content, so only the `.map` extension imposes that limit.
 */
export function parseRgbRows(lines: readonly TextLine[], fileName = ''): string[] {
  const candidates = /\.map$/i.test(fileName) ? lines.slice(0, FRACTINT_COLOR_COUNT) : lines;
  const isList = candidates.slice(FRACTINT_COLOR_COUNT).some(isRgbRow);
  const isRow = (line: TextLine): boolean => startsWithNumbers(line) || isNumber(line.text) || mayContainColor(line);
  const lastIndex = candidates.slice(0, isList ? undefined : FRACTINT_COLOR_COUNT).findLastIndex(isRow);
  const rows = candidates.slice(0, lastIndex + 1);
  assertThreeColumns(rows);
  return rows.map((row) => parseLeadingChannels(row, 3));
}

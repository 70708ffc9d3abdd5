import { mayContainColor, parseColorList, startsWithColor } from './color-list.ts';
import {
  isComment,
  isNumber,
  parseLeadingChannels,
  splitLines,
  splitWords,
  type TextLine,
  throwLineError,
} from './lines.ts';
import { isColorHeader, isHeaderOf, parseNamedColumns, parseRgbRows, startsWithNumbers } from './table.ts';

const SIGNATURE = /^(?:gimp\s+palette|jasc-pal)/i;

/** The lines that may precede a table's header. */
const MAX_TABLE_TITLE_COUNT = 3;

function parseGimpPalette(lines: readonly TextLine[]): string[] {
  const channelCount = lines.some(({ text }) => /^channels\s*:\s*rgba/i.test(text)) ? 4 : 3;
  return lines
    .filter(({ text }) => !/^(?:#|(?:name|columns|channels)\s*:)/i.test(text))
    .map((line) => parseLeadingChannels(line, channelCount));
}

function parseJascPalette(signature: TextLine, [version, count, ...rows]: readonly TextLine[]): string[] {
  if (!count) throwLineError(version ?? signature, "ends the file before the JASC palette's version and count");
  if (Number(version.text) !== 100) throwLineError(version, 'must be the version, 0100');
  if (!/^\d+$/.test(count.text)) throwLineError(count, 'must be the number of colours');
  const colors = rows
    .filter((row) => !isComment(row))
    .map((row) => parseLeadingChannels(row, isNumber(splitWords(row)[3]) ? 4 : 3));
  if (colors.length !== Number(count.text)) {
    throwLineError(count, `declares ${count.text} colours, but the file has ${colors.length}`);
  }
  return colors;
}

function isDataRow(line?: TextLine): boolean {
  return line !== undefined && (startsWithColor(line) || startsWithNumbers(line));
}

/** Removes a title or a row count. Throws if the first line could instead be a colour, or names other columns. */
function removeTitle(lines: readonly TextLine[]): readonly TextLine[] {
  const [first, ...rest] = lines;
  if (isDataRow(first)) return lines;
  if (!isDataRow(rest[0])) throwLineError(first, 'is not the start of a known palette format');
  if (first.text === String(rest.length)) return rest;
  if (mayContainColor(first))
    throwLineError(first, 'is ambiguous: write a colour as #rrggbb, or start a title with ";"');
  if (!startsWithColor(rest[0]) && isHeaderOf(first, rest[0])) {
    throwLineError(first, 'is a header with no columns named r, g and b, or hex');
  }
  return rest;
}

/** Detects the format of a text palette and parses it. One title line may precede any format. */
export function parseTextPalette(text: string, fileName?: string): string[] {
  const allLines = splitLines(text);
  const lines = allLines.filter((line) => !isComment(line));
  if (lines.length === 0) return [];

  const signature = lines.slice(0, 2).find((line) => SIGNATURE.test(line.text));
  if (signature) {
    const body = allLines.slice(allLines.indexOf(signature) + 1);
    return /^g/i.test(signature.text) ? parseGimpPalette(body) : parseJascPalette(signature, body);
  }
  const headerIndex = lines
    .slice(0, MAX_TABLE_TITLE_COUNT + 1)
    .findIndex((line) => startsWithNumbers(line) || isColorHeader(line));
  if (headerIndex >= 0 && !isDataRow(lines[headerIndex])) {
    return parseNamedColumns(lines[headerIndex], lines.slice(headerIndex + 1));
  }

  const rows = removeTitle(lines);
  if (!startsWithColor(rows[0])) return parseRgbRows(rows, fileName);
  const isPaintNet = allLines.some((line) => /^;.*paint\.net/i.test(line.text));
  return parseColorList(rows, isPaintNet);
}

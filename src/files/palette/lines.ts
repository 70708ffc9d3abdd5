import { formatHexColor } from '../../color/hex.ts';

/** A trimmed, non-empty line of a text file. */
export interface TextLine {
  readonly text: string;
  /** Starts at 1. */
  readonly lineNumber: number;
}

const COMMENT = /^(?:;|\/\/|#(?:$|[\s#])|#[a-z]+:)/i;

/** A spreadsheet writes an empty row as separators only, and a formatted JSON array has lines of brackets only. */
const BLANK = /^[\s,;"[\]]*$/;

export function splitLines(text: string): TextLine[] {
  return text
    .replaceAll('\x1a', '')
    .split(/\r\n|\r|\n/)
    .map((line, index) => ({ text: line.trim(), lineNumber: index + 1 }))
    .filter((line) => !BLANK.test(line.text));
}

export function isComment({ text }: TextLine): boolean {
  return COMMENT.test(text);
}

export function throwLineError({ text, lineNumber }: TextLine, problem: string): never {
  throw new SyntaxError(`Line ${lineNumber} ${problem}: ${JSON.stringify(text.slice(0, 60))}`);
}

/** Splits a line at white space, commas, semicolons, quotes and brackets. */
export function splitWords({ text }: TextLine): string[] {
  return text.match(/[^\s,;"()[\]]+/g) ?? [];
}

export function isNumber(word = ''): boolean {
  return /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)$/.test(word);
}

/** Converts 3 or 4 decimal bytes to a hex colour. */
export function parseByteChannels(line: TextLine, words: readonly (string | undefined)[]): string {
  const [red, green, blue, alpha] = words.map((word = '') => {
    if (!/^[-+]?\d+$/.test(word)) throwLineError(line, `does not have ${words.length} integer channels`);
    const value = Number(word);
    if (value < 0 || value > 255) throwLineError(line, `has ${word}, which is outside the range 0 to 255`);
    return Math.abs(value);
  });
  return formatHexColor(red, green, blue, alpha);
}

/** Parses the first `channelCount` numbers of a line. A name may follow, even with no separator. */
export function parseLeadingChannels(line: TextLine, channelCount: number): string {
  const words = splitWords(line);
  words[channelCount - 1] = words[channelCount - 1]?.replace(/^([-+]?\d+)[^\d.%].*/, '$1');
  return parseByteChannels(line, words.slice(0, channelCount));
}

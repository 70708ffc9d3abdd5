import { MAX_PALETTE_COLOR_COUNT } from '../../color/palettes.ts';
import { throwValidationError } from '../../schema/validation.ts';
import { decodeText } from '../decode.ts';
import { hasColorTableLength, hasSignature, parseColorTable, parseRiffPalette } from './binary.ts';
import { decodeBitmapPalette, getBitmapPixelCount } from './bitmap.ts';
import { parseTextPalette } from './text.ts';

const MAX_BYTE_LENGTH = 2 ** 25;
const MAX_TEXT_BYTE_LENGTH = 2 ** 21;

/** Control characters other than white space; the second pattern adds the replacement for invalid UTF-8. */
const CONTROL_CHARACTERS = /[^\P{Cc}\s]/gu;
const CONTROL_OR_INVALID_CHARACTERS = /[^\P{Cc}\s]|\ufffd/gu;

function isText(text: string, binaryPattern: RegExp): boolean {
  return (text.match(binaryPattern)?.length ?? 0) <= 0.05 * text.length;
}

async function readColors(blob: Blob): Promise<string[]> {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  const pixelCount = getBitmapPixelCount(bytes);
  if (pixelCount !== undefined) return decodeBitmapPalette(bytes, pixelCount);
  if (bytes.length > MAX_TEXT_BYTE_LENGTH) {
    throw new RangeError(`The file has ${bytes.length} bytes; the limit is ${MAX_TEXT_BYTE_LENGTH} except for bitmaps`);
  }
  if (hasSignature(bytes, 0, 'RIFF') && bytes.includes(0)) return parseRiffPalette(bytes);
  const text = decodeText(bytes);
  // Text can have a colour table's length, and a table of greys can be all letters, but only text has separators.
  const hasSeparators = /[\r\n#]|[\da-f]{6}[ ,;][\da-f]{6}/i.test(text);
  if (hasColorTableLength(bytes) && !(isText(text, CONTROL_OR_INVALID_CHARACTERS) && hasSeparators)) {
    return parseColorTable(bytes);
  }
  if (isText(text, CONTROL_CHARACTERS)) return parseTextPalette(text, (blob as Partial<File>).name);
  throw new SyntaxError(
    `The file is not a palette: its ${bytes.length} bytes are not text, PNG, BMP, RIFF, ACT or VGA`,
  );
}

/** Reads a palette file as `#rrggbb`, or `#rrggbbaa` for translucent colours. The content determines the format. */
export async function readPalette(blob: Blob): Promise<string[]> {
  if (typeof blob?.arrayBuffer !== 'function') throwValidationError('The palette', 'a Blob or a File', blob);
  if (blob.size > MAX_BYTE_LENGTH) {
    throw new RangeError(`The file has ${blob.size} bytes; the limit for a palette is ${MAX_BYTE_LENGTH}`);
  }
  const colors = await readColors(blob);
  if (colors.length === 0) throw new SyntaxError('The file has no colours');
  if (colors.length > MAX_PALETTE_COLOR_COUNT) {
    throw new RangeError(
      `The file has ${colors.length} colours; the limit for a palette is ${MAX_PALETTE_COLOR_COUNT}`,
    );
  }
  return colors;
}

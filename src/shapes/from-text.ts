import {
  constantIntegerSchema,
  constantNumberSchema,
  enumSchema,
  stringSchema,
  withDefault,
} from '../schema/primitives.ts';
import { type Inputs, throwValidationError, validateObject } from '../schema/validation.ts';
import type { Outline } from './schema.ts';
import { createDrawingContext, type DrawingContext, traceDrawing } from './trace-drawing.ts';

const MAX_TEXT_LENGTH = 500;
const FONT_SIZE = 100;
const LINE_HEIGHT = 1.08 * FONT_SIZE;
const PADDING = 2;

/** Scripts that are written left to right with unjoined letters, so that each letter can be drawn separately. */
const SIMPLE_SCRIPTS = ['Latin', 'Greek', 'Cyrillic', 'Armenian', 'Georgian', 'Han', 'Hiragana', 'Katakana', 'Hangul']
  .map((name) => `\\p{sc=${name}}`)
  .join('');
const COMPLEX_LETTER = `(?![${SIMPLE_SCRIPTS}\\p{sc=Common}])\\p{L}`;

/** A unit of letter spacing: a run of text that needs shaping, a flag, or a character with its marks and joiners. */
const CLUSTER_PATTERN = [
  `${COMPLEX_LETTER}(?:[^${SIMPLE_SCRIPTS}]*${COMPLEX_LETTER})?\\p{M}*`,
  '\\p{RI}{2}',
  '.(?:[\\p{M}\\p{Emoji_Modifier}]|\\u200d.)*',
].join('|');

const fontOptions = {
  /** As in CSS. A web font is awaited. */
  fontFamily: withDefault(stringSchema(1000), 'system-ui, sans-serif'),
  fontWeight: withDefault(constantIntegerSchema(1, 1000), 800),
  fontStyle: withDefault(enumSchema(['normal', 'italic']), 'normal'),
  /** The extra space between letters, in em. */
  letterSpacing: withDefault(constantNumberSchema(-1, 10), 0),
};

export type FontOptions = Inputs<typeof fontOptions>;

/** The arguments of one `fillText` call. */
interface TextRun {
  readonly text: string;
  readonly x: number;
  readonly y: number;
}

/** Centres `line` on x = 0. Clusters are positioned here because Safari 16 has no `letterSpacing` on a canvas. */
function layOutLine(context: DrawingContext, line: string, y: number, spacing: number): TextRun[] {
  const measureWidth = (text: string): number => context.measureText(text).width;
  const clusters = spacing === 0 ? [line] : (line.match(new RegExp(CLUSTER_PATTERN, 'gsu')) ?? []);
  let penX = 0;
  const runs = clusters.map((text, index) => {
    const x = penX;
    const nextText = clusters[index + 1];
    // Measuring a pair includes its kerning.
    penX += nextText ? measureWidth(text + nextText) - measureWidth(nextText) + spacing : measureWidth(text);
    return { text, x, y };
  });
  return runs.map((run) => ({ ...run, x: run.x - penX / 2 }));
}

async function loadFont(font: string, fontFamily: string, text: string): Promise<void> {
  const fonts = globalThis.document?.fonts ?? (globalThis as { fonts?: FontFaceSet }).fonts;
  await fonts.load(font, text).catch((cause) => {
    if (cause.name === 'SyntaxError')
      throwValidationError('options.fontFamily', 'a CSS list of font families', fontFamily);
    throw new Error(`The font ${fontFamily} could not be loaded`, { cause });
  });
}

/** Converts text to an outline, with each line centred. The result is plain data that does not depend on the font. */
export async function textShape(text: string, options: FontOptions = {}): Promise<Outline> {
  const lines = stringSchema(MAX_TEXT_LENGTH)
    .validate(text, 'text')
    .trim()
    .split(/\s*[\r\n]\s*/);
  const { fontFamily, fontWeight, fontStyle, letterSpacing } = validateObject(fontOptions, options, 'options');
  const font = `${fontStyle} ${fontWeight} ${FONT_SIZE}px ${fontFamily}`;
  await loadFont(font, fontFamily, text);

  const measuringContext = Object.assign(createDrawingContext(1, 1), { font });
  const runs = lines.flatMap((line, index) =>
    layOutLine(measuringContext, line, index * LINE_HEIGHT, letterSpacing * FONT_SIZE),
  );
  let [left, top, right, bottom] = [0, 0, 0, 0];
  for (const run of runs) {
    const metrics = measuringContext.measureText(run.text);
    left = Math.min(left, run.x - metrics.actualBoundingBoxLeft);
    right = Math.max(right, run.x + metrics.actualBoundingBoxRight);
    top = Math.min(top, run.y - metrics.actualBoundingBoxAscent);
    bottom = Math.max(bottom, run.y + metrics.actualBoundingBoxDescent);
  }
  const size = { width: right - left + 2 * PADDING, height: bottom - top + 2 * PADDING };
  return traceDrawing({ ...size, label: 'The text', from: 'alpha' }, (context) => {
    context.font = font;
    for (const run of runs) context.fillText(run.text, run.x - left + PADDING, run.y - top + PADDING);
  });
}

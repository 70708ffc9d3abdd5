// Traces text as the page has laid it out. Ranges give the position of each word, so wrapping, alignment and
// bidirectional order are the browser's own; a 2D canvas then draws each word there with the same font.
import { createDrawingContext, type DrawingContext } from '../../shapes/trace-drawing.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { type ElementBox, getLocalCenter } from './element-box.ts';
import type { FigureTracer, OutlineFigure, TracerContext } from './element-figure.ts';
import { traceElementDrawing } from './element-raster.ts';

/** Properties of a 2D context. */
type TextStyle = Readonly<Record<string, string>>;

/** Text that is drawn by one `fillText`. */
interface TextRun {
  readonly text: string;
  readonly style: TextStyle;
  /** The left end of the baseline, in the element's local coordinates. */
  readonly x: number;
  readonly y: number;
  /** The left, top, right and bottom of the glyphs. */
  readonly inkBounds: readonly number[];
}

/** Beyond this, the glyphs cannot fit the point limit of an outline. */
const MAX_CHARACTER_COUNT = 2000;
/** The largest difference, in pixels, between a word's width in the page and on the canvas. */
const WIDTH_TOLERANCE = 1;
const MARGIN = 2;

const WORD = /\S+/g;
/** A base character with its combining marks and joined emoji. */
const CLUSTER = /\P{M}(\p{M}|\p{Emoji_Modifier}|\u200d\P{M})*/gu;
/** Scripts whose glyphs do not depend on their neighbours, so that they can be drawn one at a time. */
const SEPARABLE_TEXT =
  /^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}\p{sc=Hebrew}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Common}\p{M}]+$/u;

let measuringContext: DrawingContext | undefined;

function readTextStyle(computed: CSSStyleDeclaration): TextStyle {
  const { fontStyle, fontWeight, fontSize, fontFamily, letterSpacing, direction, fontKerning, fontVariantCaps } =
    computed;
  return {
    font: `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`,
    letterSpacing: letterSpacing.endsWith('px') ? letterSpacing : '0px',
    textAlign: 'left',
    direction,
    fontKerning,
    fontVariantCaps,
  };
}

function applyTextTransform(text: string, textTransform: string, isWordStart: boolean): string {
  if (textTransform === 'uppercase') return text.toUpperCase();
  if (textTransform === 'lowercase') return text.toLowerCase();
  return textTransform === 'capitalize' && isWordStart
    ? text.replace(/\p{L}/u, (letter) => letter.toUpperCase())
    : text;
}

function containsCenter(outer: DOMRect, inner: DOMRect): boolean {
  const [x, y] = [inner.x + inner.width / 2, inner.y + inner.height / 2];
  return x >= outer.left && x <= outer.right && y >= outer.top && y <= outer.bottom;
}

function layOutTextNode(node: Text, box: ElementBox): TextRun[] {
  const computed = getComputedStyle(node.parentElement as Element);
  if (computed.visibility !== 'visible') return [];
  const style = readTextStyle(computed);
  measuringContext ??= createDrawingContext(1, 1);
  const context = Object.assign(measuringContext, style);
  const range = new Range();
  const [a, b, c, d] = box.toViewport.map(Math.abs);

  function getFragments(start: number, end: number): DOMRect[] {
    range.setStart(node, start);
    range.setEnd(node, end);
    return [...range.getClientRects()].filter(({ width }) => width > 0);
  }

  /** Lays out the characters from `start` to `end`, which occupy `bounds`. */
  function layOutFragment(start: number, end: number, bounds: DOMRect, wordStart: number): TextRun[] {
    const source = node.data.slice(start, end);
    const text = applyTextTransform(source, computed.textTransform, start === wordStart);
    const metrics = context.measureText(text);
    // Firefox before 116 has no font metrics. These are typical proportions.
    const ascent = metrics.fontBoundingBoxAscent ?? 0.93 * Number.parseFloat(computed.fontSize);
    const descent = metrics.fontBoundingBoxDescent ?? 0.25 * ascent;
    // `bounds` enclose the transformed fragment, whose height is known.
    const height = ascent + descent;
    const width = a >= b ? (bounds.width - c * height) / a : (bounds.height - d * height) / b;
    if (Math.abs(width - metrics.width) > WIDTH_TOLERANCE && SEPARABLE_TEXT.test(source)) {
      // The canvas lacks something that affects the advances, such as letter spacing or a font feature.
      const clusters = [...source.matchAll(CLUSTER)];
      if (clusters.length > 1) {
        return clusters.flatMap(({ 0: cluster, index }) =>
          layOutRange(start + index, start + index + cluster.length, wordStart),
        );
      }
    }
    const [centerX, centerY] = getLocalCenter(box, bounds);
    const [x, y] = [centerX - width / 2, centerY + (ascent - descent) / 2];
    const inkBounds = [
      x - metrics.actualBoundingBoxLeft,
      y - metrics.actualBoundingBoxAscent,
      x + metrics.actualBoundingBoxRight,
      y + metrics.actualBoundingBoxDescent,
    ];
    return [{ text, style, x, y, inkBounds }];
  }

  /** A word has several fragments if it is broken across lines, or changes direction. */
  function layOutRange(start: number, end: number, wordStart: number): TextRun[] {
    const fragments = getFragments(start, end);
    if (fragments.length === 1) return layOutFragment(start, end, fragments[0], wordStart);
    const clusters = [...node.data.slice(start, end).matchAll(CLUSTER)].map(({ 0: cluster, index }) => {
      const span = [start + index, start + index + cluster.length] as const;
      return { span, bounds: getFragments(...span).at(-1) };
    });
    return fragments.flatMap((fragment) => {
      const members = clusters.filter(({ bounds }) => bounds && containsCenter(fragment, bounds));
      if (members.length === 0) return [];
      return layOutFragment(members[0].span[0], members[members.length - 1].span[1], fragment, wordStart);
    });
  }

  return [...node.data.matchAll(WORD)].flatMap(({ 0: word, index }) => layOutRange(index, index + word.length, index));
}

function layOutText(element: Element, box: ElementBox): TextRun[] {
  const walker = element.ownerDocument.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const runs: TextRun[] = [];
  while (walker.nextNode()) runs.push(...layOutTextNode(walker.currentNode as Text, box));
  return runs;
}

/** Rounds to 1/16 pixel, so that rounding noise does not cause a new trace. */
function quantize(length: number): number {
  return Math.round(16 * length) / 16;
}

export function createTextTracer(element: Element, tracerContext: TracerContext): FigureTracer {
  const { label, onError } = tracerContext;
  // The ink bounds are part of the key, so a font that has loaded causes a new trace.
  const traceRuns = memoizeLast((runs: readonly TextRun[], width: number, height: number) =>
    traceElementDrawing(tracerContext, { width, height, from: 'alpha' }, (context) => {
      for (const { text, style, x, y } of runs) Object.assign(context, style).fillText(text, x, y);
    }),
  );
  const reportExcessiveLength = memoizeLast((characterCount: number) =>
    onError(new RangeError(`${label} has ${characterCount} characters, but the limit is ${MAX_CHARACTER_COUNT}`)),
  );

  return (box): OutlineFigure | undefined => {
    const characterCount = element.textContent.replace(/\s/g, '').length;
    if (characterCount > MAX_CHARACTER_COUNT) return void reportExcessiveLength(characterCount);
    const runs = layOutText(element, box);
    const [left, top] = [0, 1].map((side) => Math.min(...runs.map(({ inkBounds }) => inkBounds[side])) - MARGIN);
    const [right, bottom] = [2, 3].map((side) => Math.max(...runs.map(({ inkBounds }) => inkBounds[side])) + MARGIN);
    const [width, height] = [quantize(right - left), quantize(bottom - top)];
    if (!(Math.min(width, height) > 2 * MARGIN)) return undefined;
    // Relative to the ink, the runs stay equal while centred text moves within a resizing element.
    const relativeRuns = runs.map(({ text, style, x, y, inkBounds }) => ({
      text,
      style,
      x: quantize(x - left),
      y: quantize(y - top),
      inkBounds: inkBounds.map((value, side) => quantize(value - (side % 2 ? y : x))),
    }));
    const outline = traceRuns(relativeRuns, width, height);
    return outline && { outline, center: [left + width / 2, top + height / 2], width, height };
  };
}

// The override tags that affect a drawing's geometry, with the semantics of libass. The first \an, \pos or \move, \org
// and vector clip of a line count. For all other tags, the last before the drawing counts.
import type { Rectangle } from '../../contours/clip.ts';
import { lerp } from '../../util/scalar.ts';
import type { AssEvent, AssStyle } from './event.ts';

/** The values that `\t` can animate, by tag name. Scales are percentages, and angles are in degrees. */
export type DrawingTransform = Record<'fscx' | 'fscy' | 'frx' | 'fry' | 'frz' | 'fax' | 'fay', number>;

/** A tag's name with any unparenthesized argument, and its parenthesized arguments. `)` may be missing at the end. */
const TAG = /\\\s*([^\\(]*)(?:\(([^)]*)\)?)?/g;

/** Names match by prefix, in this order. `alpha` is listed so that it does not match `a`. */
const TAG_NAME = /^(?:fsc[xy]?|fr[xyz]?|fa[xy]|alpha|an?|pos|move|org|i?clip|pbo|p|t|r)/;

/** The keypad alignment for each value of the legacy `\a`. */
const LEGACY_ALIGNMENTS = [undefined, 1, 2, 3, 7, 7, 8, 9, 7, 4, 5, 6];

function getStyleTransform({ scaleX, scaleY, angle }: AssStyle): DrawingTransform {
  return { fscx: scaleX, fscy: scaleY, frx: 0, fry: 0, frz: angle, fax: 0, fay: 0 };
}

function parseNumber(text = ''): number {
  return Number.parseFloat(text) || 0;
}

/** The state of one event at one time, updated by each override block in turn. */
export class OverrideState {
  transform: DrawingTransform;
  /** The argument of `\p`: 0 for text, or n for drawing coordinates in units of 2^(1 - n) pixels. */
  drawingScale?: number;
  baselineOffset = 0;
  alignment?: number;
  position?: readonly number[];
  origin?: readonly number[];
  rectangleClip?: { readonly rectangle: Rectangle; readonly isInverted: boolean };
  vectorClip?: { readonly commands: string; readonly drawingScale: number; readonly isInverted: boolean };
  #hasAlignmentTag = false;
  #style: AssStyle;
  readonly #event: AssEvent;
  readonly #time: number;
  readonly #videoRectangle: Rectangle;

  /** `time` is in milliseconds from the event's start. */
  constructor(event: AssEvent, time: number, videoRectangle: Rectangle) {
    this.#event = event;
    this.#time = time;
    this.#videoRectangle = videoRectangle;
    this.#style = event.style;
    this.transform = getStyleTransform(event.style);
    this.alignment = event.style.alignment;
  }

  /** Applies the text between a pair of braces. `progress` is below 1 within an unfinished `\t`. */
  applyTags(block: string, progress = 1): void {
    for (const [, head, parenthesized = ''] of block.matchAll(TAG)) {
      const name = TAG_NAME.exec(head)?.[0];
      if (!name) continue;
      const tagsStart = name === 't' ? parenthesized.indexOf('\\') : -1;
      const argumentText = tagsStart < 0 ? parenthesized : parenthesized.slice(0, tagsStart);
      const args = argumentText
        .split(',')
        .map((text) => text.trim())
        .filter(Boolean);
      if (tagsStart >= 0) this.#applyAnimation(args.map(parseNumber), parenthesized.slice(tagsStart));
      else this.#applyTag(name === 'fr' ? 'frz' : name, args, args[0] ?? head.slice(name.length).trim(), progress);
    }
  }

  #applyTag(name: string, args: readonly string[], argument: string, progress: number): void {
    const value = parseNumber(argument);
    if (name in this.transform) {
      const key = name as keyof DrawingTransform;
      const result = argument ? lerp(this.transform[key], value, progress) : getStyleTransform(this.#style)[key];
      this.transform = { ...this.transform, [key]: key.startsWith('fsc') ? Math.max(result, 0) : result };
    } else if (name === 'fsc') {
      this.transform = { ...this.transform, fscx: this.#style.scaleX, fscy: this.#style.scaleY };
    } else if (name === 'r') {
      this.#resetStyle(argument);
    } else if ((name === 'an' || name === 'a') && !this.#hasAlignmentTag) {
      const alignment = name === 'a' ? LEGACY_ALIGNMENTS[Math.trunc(value)] : Math.trunc(value);
      this.alignment = alignment && alignment >= 1 && alignment <= 9 ? alignment : this.#style.alignment;
      this.#hasAlignmentTag = true;
    } else if (name === 'pos' && args.length === 2) {
      this.position ??= args.map(parseNumber);
    } else if (name === 'move' && (args.length === 4 || args.length === 6)) {
      this.position ??= this.#evaluateMove(args.map(parseNumber));
    } else if (name === 'org' && args.length === 2) {
      this.origin ??= args.map(parseNumber);
    } else if (name === 'clip' || name === 'iclip') {
      this.#applyClip(args, name === 'iclip', progress);
    } else if (name === 'pbo') {
      this.baselineOffset = Math.trunc(value);
    } else if (name === 'p') {
      this.drawingScale = Math.max(Math.trunc(value), 0);
    }
  }

  #resetStyle(name: string): void {
    const { style, namedStyles } = this.#event;
    if (name && namedStyles.size === 0) {
      throw new SyntaxError(
        `The line has \\r${name.slice(0, 40)}; put that style's "Style:" line before the "Dialogue:" line`,
      );
    }
    this.#style = namedStyles.get(name) ?? style;
    this.transform = getStyleTransform(this.#style);
  }

  #applyClip(args: readonly string[], isInverted: boolean, progress: number): void {
    if (args.length === 4) {
      const previous = this.rectangleClip?.rectangle ?? this.#videoRectangle;
      const [left, top, right, bottom] = args.map((text, side) =>
        Math.trunc(lerp(previous[side], Math.trunc(parseNumber(text)), progress)),
      );
      this.rectangleClip = { rectangle: [left, top, right, bottom], isInverted };
    } else if (args.length === 1 || args.length === 2) {
      const drawingScale = args.length === 2 ? Math.trunc(parseNumber(args[0])) : 1;
      this.vectorClip ??= { commands: args[args.length - 1], drawingScale, isInverted };
    }
  }

  /** `\t([start, end,] [acceleration,] tags)`. */
  #applyAnimation(args: readonly number[], tags: string): void {
    if (args.length > 3) return;
    const [start, end] = args.length >= 2 ? args : [0, 0];
    const acceleration = args.length % 2 ? args[args.length - 1] : 1;
    const progress = this.#getProgress(start, end || undefined);
    // An animation cannot be nested.
    this.applyTags(tags.replace(/\\\s*t\(/g, ''), this.#time < start ? 0 : progress ** acceleration);
  }

  #evaluateMove([x1, y1, x2, y2, time1 = 0, time2 = 0]: readonly number[]): number[] {
    const [start, end] = [Math.min(time1, time2), Math.max(time1, time2)];
    const progress = end <= 0 ? this.#getProgress(0) : this.#time <= start ? 0 : this.#getProgress(start, end);
    return [lerp(x1, x2, progress), lerp(y1, y2, progress)];
  }

  #getProgress(start: number, end = this.#event.duration): number {
    if (this.#time < start) return 0;
    if (end !== undefined) return this.#time >= end ? 1 : (this.#time - start) / (end - start);
    if (this.#time === start) return 0;
    throw new SyntaxError(
      '\\move or \\t lasts for the whole line, so options.time needs the complete "Dialogue:" line',
    );
  }
}

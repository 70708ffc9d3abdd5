import { clipRings, type Rectangle } from '../../contours/clip.ts';
import { type FilledRegion, traceIntersection } from '../../contours/fill.ts';
import { getRingBounds, type Ring, transformRings } from '../../contours/ring.ts';
import { constantNumberSchema, optional, stringSchema, withDefault } from '../../schema/primitives.ts';
import { type Inputs, validateObject } from '../../schema/validation.ts';
import { fitOutline, resolveOverlaps } from '../../shapes/fit.ts';
import { RELATIVE_TOLERANCE } from '../../shapes/flatten-path.ts';
import type { Outline } from '../../shapes/schema.ts';
import { canvasSideSchema } from '../outline.ts';
import { parseAssDrawing } from './drawing.ts';
import { type AssEvent, parseAssEvent, styleSchema } from './event.ts';
import { type DrawingRun, layOutDrawings } from './layout.ts';
import { OverrideState } from './override-tags.ts';

const MAX_INPUT_LENGTH = 1_000_000;

const sourceOptions = {
  /** The script's `PlayResX` and `PlayResY`. */
  width: canvasSideSchema,
  height: canvasSideSchema,
  /** The line's style. It is required if the line has no `\an` or no `\pos`. */
  style: optional(styleSchema),
  /** The seconds from the line's start at which `\move` and `\t` are evaluated. */
  time: withDefault(constantNumberSchema(0, 36_000), 0),
};

export type AssSourceOptions = Inputs<typeof sourceOptions>;

/** A metaballs source, fuel or mask, at the drawing's position. */
export interface PlacedOutline {
  readonly shape: Outline;
  readonly x: number;
  readonly y: number;
  readonly size: number;
}

/** Applies the override blocks of `text` to `state`, and returns the drawings between them. */
function parseRuns(text: string, state: OverrideState): DrawingRun[] {
  const runs: DrawingRun[] = [];
  for (const [index, part] of text.split(/\{([^{}]*)\}/).entries()) {
    if (index % 2) state.applyTags(part);
    if (index % 2 || !part.trim()) continue;
    const { transform, drawingScale = 1, baselineOffset } = state;
    if (drawingScale === 0 || (state.drawingScale === undefined && !/^\s*m[\s\d.+-]/i.test(part))) {
      throw new SyntaxError(`The line has the text "${part.trim().slice(0, 20)}"; pass only a drawing or a \\clip`);
    }
    runs.push({ drawing: parseAssDrawing(part), transform, drawingScale, baselineOffset });
  }
  return runs;
}

function createRectangleRings([left, top, right, bottom]: Rectangle): Ring[] {
  return left < right && top < bottom ? [[left, top, right, top, right, bottom, left, bottom]] : [];
}

function getClipRegions({ vectorClip, rectangleClip }: OverrideState): FilledRegion[] {
  const regions: FilledRegion[] = [];
  if (vectorClip) {
    const rings = transformRings(
      parseAssDrawing(vectorClip.commands).rings,
      (value) => value / 2 ** (vectorClip.drawingScale - 1),
    );
    regions.push({ rings, fillRule: 'nonzero', isInverted: vectorClip.isInverted });
  }
  if (rectangleClip) {
    regions.push({
      rings: createRectangleRings(rectangleClip.rectangle),
      fillRule: 'nonzero',
      isInverted: rectangleClip.isInverted,
    });
  }
  return regions;
}

function resolveRings(rings: readonly Ring[]): { rings: readonly Ring[]; tolerance: number } {
  return resolveOverlaps({ rings, fillRule: 'nonzero' }, RELATIVE_TOLERANCE * getRingBounds(rings).longerSide);
}

/** The visible area of an event, in video pixels. Without a drawing, it is the shape of the event's clip. */
function getEventShape(event: AssEvent, time: number, width: number, height: number): ReturnType<typeof resolveRings> {
  const text = /^\s*\\[^{}]*$/.test(event.text) ? `{${event.text}}` : event.text;
  if (!text.includes('{')) return resolveRings(parseAssDrawing(text).rings);

  const state = new OverrideState(event, 1000 * time, [0, 0, width, height]);
  const runs = parseRuns(text, state);
  const clips = getClipRegions(state);
  let rings = runs.length > 0 ? layOutDrawings(runs, state, event.style, width, height) : (clips.shift()?.rings ?? []);
  // A rectangle that is not inverted is clipped exactly; any other clip needs a raster.
  if (clips.length > 0 && state.rectangleClip?.isInverted === false) {
    clips.pop();
    rings = clipRings(rings, state.rectangleClip.rectangle);
  }
  return clips.length > 0 ? traceIntersection([{ rings, fillRule: 'nonzero' }, ...clips]) : resolveRings(rings);
}

/**
 * Converts an ASS drawing to a source at the position where libass renders it. `drawing` is drawing commands, a
 * `\clip(…)`, an event's text, or a `Dialogue:` line, which may follow its `Style:` line.
 */
export function assSource(drawing: string, options: AssSourceOptions): PlacedOutline {
  const { width, height, style, time } = validateObject(sourceOptions, options, 'options');
  const event = parseAssEvent(stringSchema(MAX_INPUT_LENGTH).validate(drawing, 'drawing'), style);
  const { rings, tolerance } = getEventShape(event, time, width, height);
  const { min, max, longerSide } = getRingBounds(rings);
  const label = /\\(?:t|move)\(/.test(event.text) ? `At options.time ${time}, the ASS drawing` : 'The ASS drawing';
  // Simplification may shrink the rings' bounds, so the position refers to an explicit frame.
  const viewBox = [(min[0] + max[0] - longerSide) / 2, (min[1] + max[1] - longerSide) / 2, longerSide, longerSide];
  return {
    shape: fitOutline(rings, { label, tolerance, viewBox }),
    x: (min[0] + max[0]) / 2 / width,
    y: (min[1] + max[1]) / 2 / height,
    size: longerSide / Math.min(width, height),
  };
}

import { constantIntegerSchema, constantNumberSchema, optional, withDefault } from '../../schema/primitives.ts';
import { type Inputs, type ParamSchema, type Values, validateObject } from '../../schema/validation.ts';

const percentage = withDefault(constantNumberSchema(0, 1e6), 100);
const margin = optional(constantNumberSchema(-1e6, 1e6));

/** The fields of a style that affect where a drawing is. */
const styleParams = {
  /** As on a numeric keypad. */
  alignment: optional(constantIntegerSchema(1, 9)),
  scaleX: percentage,
  scaleY: percentage,
  angle: withDefault(constantNumberSchema(-1e6, 1e6), 0),
  marginL: margin,
  marginR: margin,
  marginV: margin,
};

export type AssStyle = Values<typeof styleParams>;

/** The column of each field in a `Style:` line of the v4+ format. */
const STYLE_COLUMNS = { scaleX: 11, scaleY: 12, angle: 14, alignment: 18, marginL: 19, marginR: 20, marginV: 21 };
const STYLE_COLUMN_COUNT = 23;

const STYLE_LINE = /^\s*style:/i;
const EVENT_LINE = /^\s*(?:dialogue|comment):/i;

/** One line of a script, with the style that applies to it. */
export interface AssEvent {
  readonly text: string;
  /** Its margins are the event's, where those are not 0. */
  readonly style: AssStyle;
  /** The styles that `\r` can name. */
  readonly namedStyles: ReadonlyMap<string, AssStyle>;
  /** In milliseconds. Known only for a `Dialogue:` line. */
  readonly duration?: number;
}

function splitFields(line: string): string[] {
  return line.slice(line.indexOf(':') + 1).split(',');
}

function parseStyleLine(line: string, path: string): [name: string, style: AssStyle] {
  const fields = splitFields(line);
  if (!STYLE_LINE.test(line) || fields.length !== STYLE_COLUMN_COUNT) {
    throw new SyntaxError(
      `${path} must be a v4+ "Style:" line with ${STYLE_COLUMN_COUNT} fields, not ${fields.length}`,
    );
  }
  const values = Object.entries(STYLE_COLUMNS).map(([name, column]) => [name, Number.parseFloat(fields[column])]);
  return [fields[0].trim(), validateObject(styleParams, Object.fromEntries(values), path)];
}

/** A `Style:` line, or the relevant fields of one. */
export const styleSchema: ParamSchema<AssStyle, string | Inputs<typeof styleParams>> = {
  expected: 'a "Style:" line or an object',
  validate: (input, path) =>
    typeof input === 'string' ? parseStyleLine(input, path)[1] : validateObject(styleParams, input, path),
};

function parseTimestamp(text: string): number {
  return 1000 * text.split(':').reduce((total, part) => 60 * total + Number(part), 0);
}

/**
 * Parses an event's text, a `Dialogue:` line, or part of a script with one such line and its `Style:` lines.
 * `style` takes precedence over those.
 */
export function parseAssEvent(input: string, style?: AssStyle): AssEvent {
  const lines = input.split(/\r\n|\r|\n/);
  const namedStyles = new Map(
    lines.filter((line) => STYLE_LINE.test(line)).map((line) => parseStyleLine(line, 'style')),
  );
  const defaultStyle = styleSchema.validate({}, 'style');
  const eventLines = lines.filter((line) => EVENT_LINE.test(line));
  if (eventLines.length === 0) return { text: input, style: style ?? defaultStyle, namedStyles };
  if (eventLines.length > 1) throw new SyntaxError(`drawing has ${eventLines.length} event lines; pass one at a time`);

  const [, start, end, styleName, , marginL, marginR, marginV, effect, ...textParts] = splitFields(eventLines[0]);
  if (textParts.length === 0) throw new SyntaxError('The "Dialogue:" line has fewer than 10 fields');
  if (/^\s*(?:Banner|Scroll up|Scroll down);/.test(effect)) {
    throw new SyntaxError(`The line has the scrolling effect "${effect.slice(0, 40)}", which is not supported`);
  }
  const baseStyle = style ?? namedStyles.get(styleName.trim()) ?? defaultStyle;
  const margins = {
    marginL: Number(marginL) || baseStyle.marginL,
    marginR: Number(marginR) || baseStyle.marginR,
    marginV: Number(marginV) || baseStyle.marginV,
  };
  // A long drawing that was pasted from an editor may continue on the following lines.
  const continuation = lines
    .slice(lines.indexOf(eventLines[0]) + 1)
    .filter((line) => /^[mnlbspc\d\s.-]+(?:\{|$)/i.test(line));
  const text = [textParts.join(','), ...continuation].join(' ');
  return {
    text,
    style: { ...baseStyle, ...margins },
    namedStyles,
    duration: parseTimestamp(end) - parseTimestamp(start),
  };
}

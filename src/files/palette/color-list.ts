import { parseColor } from '../../color/css.ts';
import { formatHexColor } from '../../color/hex.ts';
import { type TextLine, throwLineError } from './lines.ts';

/** A CSS colour function, a word, or a semicolon. */
const TOKEN = /[a-z]{3,5}\([^()]{0,100}\)|[^\s,;|"'[\]]+|;/gi;

const HEX_COLOR = /^(#|0x)?([\da-f]{6}|[\da-f]{8})$/i;
const CSS_COLOR = /^(?:#[\da-f]{3,4}$|(?:rgba?|hsla?|hwb|(?:ok)?l(?:ab|ch)|color)\()/i;

/** Probably a mistyped colour: five to nine hex digits with a `#` or a decimal digit, of which one may be wrong. */
const MALFORMED_HEX = /^(?=#|.*\d)#?(?=\w{5,9}$)[\da-f]*\w?[\da-f]*$/i;

function splitTokens({ text }: TextLine): string[] {
  // Palette sites join colours with hyphens.
  return text.replace(/(?<=\b[\da-f]{6})-(?=[\da-f]{6}\b)/gi, ' ').match(TOKEN) ?? [];
}

function isColorToken(token = ''): boolean {
  return HEX_COLOR.test(token) || CSS_COLOR.test(token);
}

export function startsWithColor(line: TextLine): boolean {
  return isColorToken(splitTokens(line)[0]);
}

/** Whether dropping `line` as a title or a footer could lose a colour, valid or mistyped. */
export function mayContainColor(line: TextLine): boolean {
  const [first = '', ...rest] = splitTokens(line);
  if (isColorToken(first) || rest.some((token) => /^(?:#|0x)\w{6}|\(/.test(token) && isColorToken(token))) return true;
  if (rest.length > 0) return MALFORMED_HEX.test(first);
  return /^#?(?:[\da-f]{3,}|(?=\w*\d)(?:\w{6}|\w{8}))$/i.test(first) || parseColor(first) !== undefined;
}

/** Eight digits are RRGGBBAA after `#`, as in CSS, and otherwise AARRGGBB, as in Paint.NET. */
export function parseColorToken(line: TextLine, token: string, isPaintNet = false): string {
  const [, prefix, digits] = HEX_COLOR.exec(token) ?? [];
  const isAlphaFirst = digits?.length === 8 && (isPaintNet || prefix !== '#');
  const css = digits ? `#${isAlphaFirst ? digits.slice(2) + digits.slice(0, 2) : digits}` : token;
  const rgba = parseColor(css) ?? throwLineError(line, `has ${JSON.stringify(token)}, which is not a valid colour`);
  const [red, green, blue, alpha] = rgba.map((channel) => Math.round(255 * channel));
  return formatHexColor(red, green, blue, alpha);
}

/** A line starts with a colour. More colours and their names may follow, and then a comment. */
function parseLine(line: TextLine, isPaintNet: boolean): string[] {
  const tokens = splitTokens(line);
  if (!isColorToken(tokens[0])) throwLineError(line, 'does not start with a hex colour or a CSS colour function');
  const colors: string[] = [];
  let followsName = false;
  for (const [index, token] of tokens.entries()) {
    if (token === '#' || token.startsWith('//')) break;
    if (token === ';') {
      const nextToken = tokens[index + 1];
      if (isPaintNet || !(isColorToken(nextToken) || nextToken === ';' || MALFORMED_HEX.test(nextToken))) break;
    } else if (isColorToken(token) && !(followsName && /^(?:[a-f]+|#\d{3,4})$/i.test(token))) {
      // The exception is for names such as "old facade" and "shade #100".
      colors.push(parseColorToken(line, token, isPaintNet));
    } else if (!followsName && MALFORMED_HEX.test(token) && !/^[a-z]{3,}\d+$/i.test(token)) {
      throwLineError(line, `has ${JSON.stringify(token)}, which is not a valid colour`);
    } else {
      followsName = true;
    }
  }
  return colors;
}

/** Lospec's hex format, Paint.NET's, and any list of hex colours or CSS colour functions. */
export function parseColorList(lines: readonly TextLine[], isPaintNet: boolean): string[] {
  return lines.flatMap((line) => parseLine(line, isPaintNet));
}

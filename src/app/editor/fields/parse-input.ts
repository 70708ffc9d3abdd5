// Parsers for typed text. Their errors name the field by its label and quote the text.
import { parseColor, requiresComputedStyle } from '../../../color/css.ts';

export interface NumberLimits {
  readonly min: number;
  readonly max: number;
  readonly isInteger?: boolean;
}

function throwInputError(label: string, expected: string, text: string): never {
  throw new RangeError(`${label} must be ${expected}${text.trim() ? `, not “${text.trim().slice(0, 40)}”` : ''}`);
}

/** Accepts a typographic minus sign, thousands separators and a decimal comma. */
export function parseNumberInput(text: string, label: string, { min, max, isInteger }: NumberLimits): number {
  const compactText = text.replace(/\s/g, '').replace(/[−–]/, '-');
  const hasThousandsSeparators = /^-?[1-9]\d{0,2}(?:,\d{3})+$/.test(compactText);
  const value = Number(compactText.replaceAll(',', hasThousandsSeparators ? '' : '.'));
  if (compactText && value >= min && value <= max && (!isInteger || Number.isInteger(value))) return value;
  const range = `from ${min.toLocaleString('en')} to ${max.toLocaleString('en')}`;
  return throwInputError(label, `a ${isInteger ? 'whole ' : ''}number ${range}`, text);
}

/** Accepts any CSS colour, and hexadecimal digits without `#`. */
export function parseColorInput(text: string, label: string): string {
  const color = text.trim().replace(/^[\da-f]+$/i, '#$&');
  if (parseColor(color) || requiresComputedStyle(color)) return color;
  return throwInputError(label, 'a colour such as #0b3d91 or red', text);
}

import { parseColor, requiresComputedStyle } from '../color/css.ts';
import { PALETTE_NAMES, type PaletteName } from '../color/palettes.ts';
import type { ObjectSchema, ParamMetadata } from '../schema/validation.ts';

/** The attribute for a parameter. HTML reserves `style`. */
export function getAttributeName(param: string): string {
  return param === 'style' ? 'effect-style' : param.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** Splits on commas and whitespace, except within the parentheses of a colour function. */
function splitList(text: string): string[] {
  let depth = 0;
  const delimited = text.replace(/[(),\s]/g, (character) => {
    depth += Number(character === '(') - Number(character === ')');
    return depth === 0 && character !== ')' ? '\0' : character;
  });
  return delimited.split('\0').filter(Boolean);
}

/** Text that does not match `metadata` is returned unchanged, so that validation reports it with the parameter's name. */
function parseAttribute(text: string, metadata: ParamMetadata | undefined, name: string): unknown {
  const trimmed = text.trim();
  if (/^[[{]/.test(trimmed)) {
    try {
      return JSON.parse(trimmed);
    } catch (error) {
      throw new SyntaxError(`The attribute ${name} is not JSON: ${(error as Error).message}`);
    }
  }
  const lowercase = trimmed.toLowerCase();
  switch (metadata?.kind) {
    case 'number':
    case 'integer':
      return trimmed && !Number.isNaN(Number(trimmed)) ? Number(trimmed) : text;
    case 'flag':
      return lowercase !== 'false';
    case 'choice':
      return lowercase;
    case 'list':
      return splitList(trimmed).map((item) => parseAttribute(item, metadata.item, name));
    case 'palette':
      // A single word is a palette name, unless it is a colour name and no palette has it.
      if (!/^[a-z]*$/.test(lowercase)) return splitList(trimmed);
      return !PALETTE_NAMES.includes(lowercase as PaletteName) &&
        (parseColor(lowercase) || requiresComputedStyle(lowercase))
        ? [lowercase]
        : lowercase;
    default:
      return trimmed;
  }
}

/** Parses the attributes of `element` that correspond to parameters of `schema`. */
export function readAttributes(element: Element, schema: ObjectSchema): Record<string, unknown> {
  const values: Record<string, unknown> = {};
  for (const [param, { metadata }] of Object.entries(schema)) {
    const name = getAttributeName(param);
    const text = element.getAttribute(name);
    if (text !== null) values[param] = parseAttribute(text, metadata, name);
  }
  return values;
}

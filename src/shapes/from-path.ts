import { throwValidationError, validateObject } from '../schema/validation.ts';
import { fitOutline, resolveOverlaps } from './fit.ts';
import { flattenPath } from './flatten-path.ts';
import { fillRule, type Outline } from './schema.ts';

const MAX_PATH_LENGTH = 1_000_000;

/** Converts the `d` attribute of an SVG path to an outline. It needs no DOM. */
export function pathShape(path: string, options: { readonly fillRule?: Outline['fillRule'] } = {}): Outline {
  if (typeof path !== 'string' || path.length > MAX_PATH_LENGTH) {
    throwValidationError('path', `SVG path data of at most ${MAX_PATH_LENGTH} characters`, path);
  }
  const settings = validateObject({ fillRule }, options, 'options');
  const { rings, tolerance } = flattenPath(path);
  const region = resolveOverlaps({ rings, ...settings }, tolerance);
  return fitOutline(region.rings, { ...region, label: 'The path' });
}

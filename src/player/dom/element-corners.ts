import { resolveLengthPair, type Vector } from './element-box.ts';
import type { BoxFigure, FigureTracer } from './element-figure.ts';

/** Scales the radii down so that adjacent corners do not overlap, as CSS Backgrounds does. */
function readCornerRadii(style: CSSStyleDeclaration, width: number, height: number): Vector[] {
  const radii = [
    style.borderTopLeftRadius,
    style.borderTopRightRadius,
    style.borderBottomRightRadius,
    style.borderBottomLeftRadius,
  ].map((text) => resolveLengthPair(text, width, height));
  // Side `index` joins corner `index` to the next. Even sides are horizontal.
  const fits = radii.map((radius, index) => {
    const radiusSum = radius[index % 2] + radii[(index + 1) % 4][index % 2];
    return radiusSum > 0 ? (index % 2 ? height : width) / radiusSum : 1;
  });
  const scale = Math.min(1, ...fits);
  return radii.map(([x, y]) => (x * y > 0 ? [scale * x, scale * y] : [0, 0]));
}

export function createBoxTracer(element: Element): FigureTracer {
  const style = getComputedStyle(element);
  let key: string;
  let figure: BoxFigure;
  return ({ width, height }) => {
    // The shorthand takes one style query, where the corners take four.
    const previousKey = key;
    key = `${width} ${height} ${style.borderRadius}`;
    if (key !== previousKey) figure = { radii: readCornerRadii(style, width, height) };
    return figure;
  };
}

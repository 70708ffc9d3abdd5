import { parseColor, requiresComputedStyle } from '../../../color/css.ts';
import { formatHex } from '../../../color/hex.ts';
import type { FullScene } from '../../../files/scene.ts';
import { validateScene } from '../../../scene/validate.ts';
import { getStageElement } from './playback.ts';

/** Evaluates `var()`, `currentColor` and similar on the stage, as the player does. Other colours are unchanged. */
export function resolveCssColor(color: string): string {
  if (!requiresComputedStyle(color)) return color;
  const probe = getStageElement().appendChild(document.createElement('span'));
  probe.style.color = `color-mix(in srgb, ${color}, ${color})`;
  const computedColor = getComputedStyle(probe).color;
  probe.remove();
  return computedColor;
}

/** The scene with literal colours only, which renderers and exporters require. */
export function resolveSceneColors(scene: FullScene): FullScene {
  return validateScene(scene, resolveCssColor);
}

/** `#rrggbb`, or `#rrggbbaa` if `color` is not opaque. */
export function toHexColor(color: string): string {
  const rgba = parseColor(resolveCssColor(color)) ?? [0, 0, 0, 0];
  return `#${formatHex(rgba[3] === 1 ? rgba.slice(0, 3) : rgba)}`;
}

/** A horizontal CSS gradient through `colors`. */
export function toCssGradient(colors: readonly string[]): string {
  return `linear-gradient(90deg, ${(colors.length > 1 ? colors : [...colors, ...colors]).join()})`;
}

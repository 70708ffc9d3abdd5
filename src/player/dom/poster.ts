import { parseColor, requiresComputedStyle } from '../../color/css.ts';

/** The background properties that show `poster`. A URL is escaped, so it cannot add declarations. */
export function getPosterStyle(poster?: string): Record<string, string> {
  if (!poster) return {};
  if (parseColor(poster) || (requiresComputedStyle(poster) && !poster.includes(';')))
    return { backgroundColor: poster };
  const url = poster.replace(/["\\\n\r\f]/g, encodeURIComponent);
  return { backgroundImage: `url("${url}")`, backgroundSize: 'cover', backgroundPosition: 'center' };
}

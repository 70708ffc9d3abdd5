/** The linear-light value of each sRGB byte. */
export const SRGB_BYTE_TO_LINEAR = Float32Array.from({ length: 256 }, (_, byte) => {
  const value = byte / 255;
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
});

/** WCAG's relative luminance of an sRGB colour given as bytes. */
export function getRelativeLuminance(red: number, green: number, blue: number): number {
  return 0.2126 * SRGB_BYTE_TO_LINEAR[red] + 0.7152 * SRGB_BYTE_TO_LINEAR[green] + 0.0722 * SRGB_BYTE_TO_LINEAR[blue];
}

/** WCAG's contrast ratio of two luminances, from 1 to 21. */
export function getContrastRatio(first: number, second: number): number {
  return (Math.max(first, second) + 0.05) / (Math.min(first, second) + 0.05);
}

/** Two lowercase hexadecimal digits for each channel. Channels are in [0, 1]. */
export function formatHex(channels: readonly number[]): string {
  return channels
    .map((channel) =>
      Math.round(255 * channel)
        .toString(16)
        .padStart(2, '0'),
    )
    .join('');
}

/** `#rrggbb`, or `#rrggbbaa` if `alpha` is below 255. Channels are bytes. */
export function formatHexColor(red: number, green: number, blue: number, alpha = 255): string {
  const bytes = alpha === 255 ? [red, green, blue] : [red, green, blue, alpha];
  return `#${formatHex(bytes.map((byte) => byte / 255))}`;
}

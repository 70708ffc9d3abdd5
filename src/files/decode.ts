/** Decodes UTF-8, or UTF-16 if `bytes` starts with its byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = { 65534: 'utf-16le', 65279: 'utf-16be' }[256 * bytes[0] + bytes[1]];
  return new TextDecoder(encoding).decode(bytes);
}

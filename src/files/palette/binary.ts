import { formatHexColor } from '../../color/hex.ts';

const TABLE_COLOR_COUNT = 256;
const TABLE_BYTE_LENGTH = 3 * TABLE_COLOR_COUNT;
const MAX_VGA_CHANNEL = 63;

export function hasSignature(bytes: Uint8Array, offset: number, signature: string): boolean {
  return String.fromCharCode(...bytes.subarray(offset, offset + signature.length)) === signature;
}

export function createDataView(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Microsoft's RIFF palette. The fourth byte of an entry holds flags, not alpha. */
export function parseRiffPalette(bytes: Uint8Array): string[] {
  if (!hasSignature(bytes, 8, 'PAL ')) {
    throw new SyntaxError('The file is not a palette: its RIFF form type is not "PAL "');
  }
  const view = createDataView(bytes);
  let chunkOffset = 12;
  while (chunkOffset + 12 <= bytes.length && !hasSignature(bytes, chunkOffset, 'data')) {
    chunkOffset += 8 + 2 * Math.ceil(view.getUint32(chunkOffset + 4, true) / 2);
  }
  if (chunkOffset + 12 > bytes.length) throw new SyntaxError('The RIFF palette has no complete "data" chunk');
  const declaredCount = view.getUint16(chunkOffset + 10, true);
  const actualCount = Math.floor((bytes.length - chunkOffset - 12) / 4);
  if (actualCount < declaredCount) {
    throw new SyntaxError(`The RIFF palette declares ${declaredCount} colours but contains ${actualCount}`);
  }
  return Array.from({ length: declaredCount }, (_, index) => {
    const offset = chunkOffset + 12 + 4 * index;
    return formatHexColor(bytes[offset], bytes[offset + 1], bytes[offset + 2]);
  });
}

export function hasColorTableLength(bytes: Uint8Array): boolean {
  return bytes.length === TABLE_BYTE_LENGTH || bytes.length === TABLE_BYTE_LENGTH + 4;
}

/** Adobe's ACT, or a VGA table with six bits per channel. */
export function parseColorTable(bytes: Uint8Array): string[] {
  const hasFooter = bytes.length > TABLE_BYTE_LENGTH;
  const declaredCount = hasFooter ? createDataView(bytes).getUint16(TABLE_BYTE_LENGTH) : 0;
  const transparentIndex = hasFooter ? createDataView(bytes).getUint16(TABLE_BYTE_LENGTH + 2) : -1;
  if (declaredCount > TABLE_COLOR_COUNT && declaredCount !== 0xffff) {
    throw new SyntaxError(`The ACT palette declares ${declaredCount} colours but contains ${TABLE_COLOR_COUNT}`);
  }
  const scale = !hasFooter && bytes.every((byte) => byte <= MAX_VGA_CHANNEL) ? 255 / MAX_VGA_CHANNEL : 1;
  return Array.from({ length: Math.min(declaredCount || TABLE_COLOR_COUNT, TABLE_COLOR_COUNT) }, (_, index) => {
    const [red, green, blue] = Array.from(bytes.subarray(3 * index, 3 * index + 3), (byte) => scale * byte);
    return formatHexColor(red, green, blue, index === transparentIndex ? 0 : 255);
  });
}

/** Loads and decodes an image element. Unlike `createImageBitmap`, an element accepts SVG and scales it as vectors. */
export async function decodeImage(source: string | URL | Blob | HTMLImageElement): Promise<HTMLImageElement> {
  if (source instanceof Blob) {
    const url = URL.createObjectURL(source);
    return decodeImage(url).finally(() => URL.revokeObjectURL(url));
  }
  const image =
    source instanceof Image ? source : Object.assign(new Image(), { crossOrigin: 'anonymous', src: String(source) });
  await image.decode().catch((cause) => {
    throw new Error('The image could not be loaded: it is missing, not an image, or on a site without CORS', { cause });
  });
  return image;
}

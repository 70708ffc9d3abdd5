import type { Size } from './format.ts';

export const THUMBNAIL_SIZE: Size = { width: 640, height: 360 };

/** Scales `image` to the thumbnail size, and encodes it as JPEG. */
export function encodeThumbnail(image: CanvasImageSource): Promise<Blob> {
  const { width, height } = THUMBNAIL_SIZE;
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = 'high';
  context.drawImage(image, 0, 0, width, height);
  return canvas.convertToBlob({ type: 'image/jpeg', quality: 0.88 });
}

/** A data URL survives a reload in local storage, unlike an object URL. */
export function readAsDataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

import {
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  type OutputFormat,
  type Quality,
  type VideoCodec,
  WebMOutputFormat,
} from 'mediabunny';
import { type FrameDimensions, findMinLevel } from './codec-level.ts';

export type VideoFormat = 'mp4' | 'webm';

interface FormatDescriptor {
  /** In order of preference, which is how widely they can be decoded. */
  readonly codecs: readonly VideoCodec[];
  readonly alphaCodecs: readonly VideoCodec[];
  createContainer(): OutputFormat;
}

export const VIDEO_FORMATS: Record<VideoFormat, FormatDescriptor> = {
  mp4: {
    codecs: ['avc', 'av1', 'hevc'],
    alphaCodecs: [],
    createContainer: () => new Mp4OutputFormat({ fastStart: 'in-memory' }),
  },
  webm: { codecs: ['vp9', 'av1', 'vp8'], alphaCodecs: ['vp9', 'vp8'], createContainer: () => new WebMOutputFormat() },
};

interface EncodingRequest extends FrameDimensions {
  readonly quality: Quality;
  readonly hasAlpha: boolean;
}

function roundToEven(length: number): number {
  return 2 * Math.max(1, Math.round(length / 2));
}

function findCodec(format: VideoFormat, { hasAlpha, ...request }: EncodingRequest): Promise<VideoCodec | null> {
  const codecs = VIDEO_FORMATS[format][hasAlpha ? 'alphaCodecs' : 'codecs'];
  return getFirstEncodableVideoCodec(
    codecs.filter((codec) => findMinLevel(codec, request) !== undefined),
    request,
  );
}

/** Throws if the browser cannot encode `request`, with a format and size that it can. */
export async function selectCodec(format: VideoFormat, request: EncodingRequest): Promise<VideoCodec> {
  const { width, height } = request;
  if (width % 2 || height % 2) {
    const evenSize = `${roundToEven(width)}×${roundToEven(height)}`;
    throw new RangeError(`A video's sides must be even, not ${width}×${height}; ${evenSize} would work`);
  }
  if (request.hasAlpha && VIDEO_FORMATS[format].alphaCodecs.length === 0) {
    throw new RangeError(
      `${format} has no alpha channel, but options.background is not opaque; format "webm" or an opaque background would work`,
    );
  }
  const codec = await findCodec(format, request);
  if (codec) return codec;

  const problem = `This browser cannot encode ${format} at ${width}×${height}`;
  const longerSide = Math.max(width, height);
  for (const scale of [1, 3840 / longerSide, 1920 / longerSide, 1280 / longerSide]) {
    const resized = { ...request, width: roundToEven(scale * width), height: roundToEven(scale * height) };
    for (const otherFormat of new Set([format, ...(Object.keys(VIDEO_FORMATS) as VideoFormat[])])) {
      if (!(await findCodec(otherFormat, resized))) continue;
      throw new RangeError(`${problem}; ${otherFormat} at ${resized.width}×${resized.height} would work`);
    }
  }
  throw new Error(`${problem}, or any video: that needs WebCodecs, on a page served over HTTPS. PNG would work`);
}

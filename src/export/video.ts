import { BufferTarget, Output, Quality, VideoSample, VideoSampleSource } from 'mediabunny';
import { parsePremultipliedRgba } from '../color/css.ts';
import { registerBuiltInGpuEffects } from '../manifest/gpu.ts';
import { type Scene, validateScene } from '../scene/validate.ts';
import { timeSchema } from '../schema/animated.ts';
import {
  constantColorSchema,
  constantIntegerSchema,
  constantNumberSchema,
  enumSchema,
  optional,
  withDefault,
} from '../schema/primitives.ts';
import { taskOptions } from '../schema/task-options.ts';
import { type Inputs, throwValidationError, validateObject } from '../schema/validation.ts';
import { createTimeSlicer } from '../util/yield.ts';
import { selectCodec, VIDEO_FORMATS } from './codec.ts';
import { raiseCodecLevel } from './codec-level.ts';
import { imageSideSchema } from './offscreen-renderer.ts';
import { VideoFrameSource } from './video-frame-source.ts';
import { YUV_COLOR_SPACE } from './yuv-reader.ts';

/** The file is built in one `ArrayBuffer`. */
const MAX_BYTE_LENGTH = 2e9;

/** At 30 frames per second. Smooth gradients show blocking artefacts at higher bitrates than camera footage does. */
const BITS_PER_PIXEL = 0.2;

const videoOptions = {
  format: withDefault(enumSchema(['mp4', 'webm']), 'mp4'),
  width: imageSideSchema,
  height: imageSideSchema,
  fps: withDefault(constantNumberSchema(1, 240), 60),
  /** In seconds. Defaults to one loop of the scene. */
  duration: optional(constantNumberSchema(0.01, 3600)),
  /** The scene time of the first frame. */
  start: withDefault(timeSchema, 0),
  /** The colour below the scene. If it is not opaque, the video has an alpha channel, which needs WebM. */
  background: withDefault(constantColorSchema(), '#000'),
  /** In bits per second. */
  bitrate: optional(constantIntegerSchema(1e4, 1e9)),
  ...taskOptions,
};

export type VideoOptions = Inputs<typeof videoOptions>;

/** Encodes a video in which frame n shows the scene at `start + n / fps`, regardless of the time to render it. */
export async function exportVideo(scene: Scene, options: VideoOptions): Promise<Blob> {
  const settings = validateObject(videoOptions, options, 'options');
  const { format, width, height, fps, start, onProgress, signal } = settings;
  registerBuiltInGpuEffects();
  const validatedScene = validateScene(scene);
  const duration =
    settings.duration ??
    validatedScene.duration ??
    throwValidationError('options.duration', 'given for a scene that does not loop', undefined);
  const frameCount = Math.max(1, Math.round(duration * fps));
  const background = parsePremultipliedRgba(settings.background);
  const hasAlpha = background[3] < 1;
  const bitrate = settings.bitrate ?? Math.round(Math.max(BITS_PER_PIXEL * width * height * Math.sqrt(30 * fps), 1e6));
  // Alpha is a second stream with the same bitrate.
  const maxDuration = (8 * MAX_BYTE_LENGTH) / bitrate / (hasAlpha ? 2 : 1);
  if (duration > maxDuration) {
    throw new RangeError(
      `The video could exceed 2 GB; ${Math.floor(maxDuration)} seconds, or a lower bitrate, would work`,
    );
  }
  const quality = new Quality({ bitrate });
  const dimensions = { width, height, frameRate: fps };
  const codec = await selectCodec(format, { ...dimensions, quality, hasAlpha });
  signal?.throwIfAborted();

  const output = new Output({ format: VIDEO_FORMATS[format].createContainer(), target: new BufferTarget() });
  const encoder = new VideoSampleSource({
    codec,
    quality,
    alpha: hasAlpha ? 'keep' : 'discard',
    // Unlike `fullCodecString`, this keeps the profile that Mediabunny selects for the browser.
    onEncoderConfig(config) {
      config.codec = raiseCodecLevel(codec, config.codec, dimensions);
    },
  });
  const frameSource = new VideoFrameSource(validatedScene, width, height, background);
  const yieldIfDue = createTimeSlicer();
  try {
    output.addVideoTrack(encoder, { frameRate: fps });
    await output.start();
    for (let frameIndex = 0; frameIndex < frameCount; frameIndex++) {
      signal?.throwIfAborted();
      const sample = new VideoSample(frameSource.renderFrame(start + frameIndex / fps), {
        format: hasAlpha ? 'I420A' : 'I420',
        codedWidth: width,
        codedHeight: height,
        colorSpace: YUV_COLOR_SPACE,
        timestamp: frameIndex / fps,
        duration: 1 / fps,
      });
      await encoder.add(sample).finally(() => sample.close());
      onProgress?.((frameIndex + 1) / frameCount);
      await yieldIfDue();
    }
    await output.finalize();
    signal?.throwIfAborted();
  } catch (error) {
    if (output.state !== 'finalized') await output.cancel();
    throw error;
  } finally {
    frameSource.dispose();
  }
  return new Blob([output.target.buffer as ArrayBuffer], { type: output.format.mimeType });
}

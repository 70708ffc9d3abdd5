import type { VideoCodec } from 'mediabunny';

export interface FrameDimensions {
  readonly width: number;
  readonly height: number;
  readonly frameRate: number;
}

interface LevelTable {
  /** Captures the text before the level in a codec string, and the level. */
  readonly pattern: RegExp;
  readonly radix: number;
  /** The side of the unit that rates count: a macroblock, or one luma sample. */
  readonly blockSize: number;
  /** The maximum units per second of each level identifier. Levels that add no rate are omitted. */
  readonly maxRates: Readonly<Record<number, number>>;
}

// biome-ignore format: one row per group of levels
const LEVEL_TABLES: Partial<Record<VideoCodec, LevelTable>> = {
  avc: {
    pattern: /^(avc1\.\w{4})(\w\w)/, radix: 16, blockSize: 16,
    maxRates: {
      10: 1485, 11: 3000, 12: 6000, 13: 11_880, 21: 19_800, 22: 20_250, 30: 40_500, 31: 108_000, 32: 216_000,
      40: 245_760, 42: 522_240, 50: 589_824, 51: 983_040, 52: 2_073_600, 60: 4_177_920, 61: 8_355_840, 62: 16_711_680,
    },
  },
  hevc: {
    pattern: /^(hvc1\.\w+\.\w+\.[LH])(\d+)/, radix: 10, blockSize: 1,
    maxRates: {
      30: 552_960, 60: 3_686_400, 63: 7_372_800, 90: 16_588_800, 93: 33_177_600, 120: 66_846_720, 123: 133_693_440,
      150: 267_386_880, 153: 534_773_760, 156: 1_069_547_520, 183: 2_139_095_040, 186: 4_278_190_080,
    },
  },
  vp9: {
    pattern: /^(vp09\.\d\d\.)(\d\d)/, radix: 10, blockSize: 1,
    maxRates: {
      10: 829_440, 11: 2_764_800, 20: 4_608_000, 21: 9_216_000, 30: 20_736_000, 31: 36_864_000, 40: 83_558_400,
      41: 160_432_128, 50: 311_951_360, 51: 588_251_136, 52: 1_176_502_272, 61: 2_353_004_544, 62: 4_706_009_088,
    },
  },
  av1: {
    pattern: /^(av01\.\d\.)(\d\d)/, radix: 10, blockSize: 1,
    maxRates: {
      0: 4_423_680, 1: 8_363_520, 4: 19_975_680, 5: 31_950_720, 8: 70_778_880, 9: 141_557_760,
      12: 267_386_880, 13: 534_773_760, 14: 1_069_547_520, 17: 2_139_095_040, 18: 4_278_190_080,
    },
  },
};

/** The lowest level identifier that allows this sample rate; `undefined` if none does. 0 if `codec` has no levels. */
export function findMinLevel(codec: VideoCodec, { width, height, frameRate }: FrameDimensions): number | undefined {
  const table = LEVEL_TABLES[codec];
  if (!table) return 0;
  const rate = Math.ceil(width / table.blockSize) * Math.ceil(height / table.blockSize) * frameRate;
  const entry = Object.entries(table.maxRates).find(([, maxRate]) => rate <= maxRate);
  return entry && Number(entry[0]);
}

/** Mediabunny derives the level in `codecString` from the frame size and bitrate. This raises it for the frame rate. */
export function raiseCodecLevel(codec: VideoCodec, codecString: string, dimensions: FrameDimensions): string {
  const table = LEVEL_TABLES[codec];
  if (!table) return codecString;
  return codecString.replace(table.pattern, (_, prefix: string, digits: string) => {
    const level = Math.max(Number.parseInt(digits, table.radix), findMinLevel(codec, dimensions) ?? 0);
    return prefix + level.toString(table.radix).padStart(2, '0');
  });
}

/** Built-in palettes. `red` to `electric` are heat ramps, `silver` and `gold` are metal tints, and the others are cyclic. */
const BUILT_IN = {
  red: '#000 #f00 #ff0',
  blue: '#000 #050f52 #0a2fc4 #1273ff #4cc3ff #b4f1ff #f4feff',
  ember: '#050000 #3d0702 #8f1a03 #d94506 #ff8312 #ffbe45 #ffe9a1 #fffdf2',
  toxic: '#000 #03300f #0a7a1c #3fc41a #a4f02b #e9ff9a #fdfff0',
  violet: '#000 #22064d #6410b0 #c027d9 #ff62c0 #ffb9d2 #fff5f5',
  ghost: '#000 #04262e #07606b #12a89e #62e6c3 #c6ffe9 #fff',
  electric: '#02000c #0d0740 #22129a #5526e0 #9c45ff #e07bff #ffc2f4 #fff',
  silver: '#dfe7f5 #fff #f3ece4',
  gold: '#f7a544 #ffc061 #ffd28a',
  dusk: '#150a3d #3b1a91 #9327c9 #f0448f #ff8a5c #ffd29a #ff7d8a #b23bd1 #4330b8',
  aurora: '#040b24 #0a2a5e #0a7c8c #22d6a0 #b8ffcf #3fc6d9 #4a55d6 #2a1670',
  ocean: '#021433 #053a7a #0877c2 #22b8e0 #b5f3f5 #35a5e8 #0c4aa8',
  lava: '#1a0308 #66061c #d11c1c #ff7417 #ffd35c #f5561d #8f0c2c',
  candy: '#ff5fa2 #ff9a76 #ffe08a #ffb3c7 #c79bff #7fc4ff #9b7bff',
  pearl: '#fdf6f0 #ffdfe2 #ecd9ff #d3e4ff #d5f7f0 #fbf8e3',
  midnight: '#05060f #0b1033 #1a1a5c #33207a #151c52 #08142e',
  sunrise: '#4f2bf0 #ff4d9d #ff9a52 #ffe3c2 #5cc8ff',
  iridescent: '#8f7bff #5cd6ff #b6ffe3 #fff0b8 #ff9ad5 #b58cff',
  neon: '#ff2e88 #ff7a45 #ffb938 #ff4f6d #b83cff #5b5bff #21b7ff #8a4dff',
};

export type PaletteName = keyof typeof BUILT_IN;

/** A built-in name or a list of CSS colours. */
export type Palette = PaletteName | readonly string[];

export const MAX_PALETTE_COLOR_COUNT = 8192;

export const PALETTE_NAMES = Object.keys(BUILT_IN) as PaletteName[];

export function getPaletteColors(palette: Palette): readonly string[] {
  return typeof palette === 'string' ? BUILT_IN[palette].split(' ') : palette;
}

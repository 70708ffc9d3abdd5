import * as cpu from '../../src/cpu.ts';
import * as index from '../../src/index.ts';

export const query = new URLSearchParams(location.search);

/** The approximate measurement time of each figure. */
export const SAMPLE_MS = Number(query.get('sample') ?? 80);

export const SMALL = { width: 320, height: 180 };
/** 412×823 CSS pixels at a pixel ratio of 1.75. */
export const PHONE = { width: 721, height: 1440 };
export const FULL_HD = { width: 1920, height: 1080 };
export const ULTRA_HD = { width: 3840, height: 2160 };

const SIZES_BY_NAME = { small: SMALL, phone: PHONE, '1080p': FULL_HD, '4k': ULTRA_HD };

/** The sizes in the query's `sizes`, or else `defaultSizes`. */
export function selectSizes(...defaultSizes) {
  const parseSize = (name) => {
    if (Object.hasOwn(SIZES_BY_NAME, name)) return SIZES_BY_NAME[name];
    throw new Error(`sizes must be among ${Object.keys(SIZES_BY_NAME).join(', ')}, not ${name}`);
  };
  return query.get('sizes')?.split(',').map(parseSize) ?? defaultSizes;
}

/** The `[name, value]` entries of `cases` whose name matches the query's `match`, a regular expression. */
export function selectCases(cases) {
  const pattern = new RegExp(query.get('match') ?? '', 'i');
  return Object.entries(cases).filter(([name]) => pattern.test(name));
}

/** The public API of this checkout. */
export const library = { ...index, ...cpu };

const importOther = (name) => import(/* @vite-ignore */ new URL(`other/${name}.js`, location.href).href);

/** The public API of the checkout given to `--compare`. */
export const otherLibrary = HAS_OTHER_CHECKOUT
  ? { ...(await importOther('index')), ...(await importOther('cpu')) }
  : undefined;

// Element `index` of an array that Texture.uploadArray() has stored in rows of 2048 texels.
#define fetchElement(list, index) texelFetch(list, ivec2((index) & 2047, (index) >> 11), 0)

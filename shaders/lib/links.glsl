// Linked cell lists of sources, laid out by src/effects/common/linked-cell-list.ts.
#include data-texture.glsl

uniform highp isampler2D uHeads;
uniform highp isampler2D uLinks;

// Returns the source index stored at `link`, and sets `link` to the next link, or to 0 at the end of the list.
int advanceLink(inout int link) {
  ivec2 sourceAndNext = fetchElement(uLinks, link).xy;
  link = sourceAndNext.y;
  return sourceAndNext.x;
}

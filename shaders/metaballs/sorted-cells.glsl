// Range queries on src/effects/metaballs/levels/sorted-cell-list.ts.
uniform highp isampler2D uCellStarts;
// The margin and the cell size in pixels, the column count and the row count.
uniform vec4 uSortedGrid;

ivec2 getSortedCell(vec2 point) {
  return ivec2(clamp((point + uSortedGrid.x) / uSortedGrid.y, vec2(0.0), uSortedGrid.zw - 1.0));
}

// The index range, with an exclusive end, of the cells in `row` that lie within `radius` of a square.
ivec2 findRowRange(int row, vec2 center, float halfSize, float radius) {
  float rowCenter = (float(row) + 0.5) * uSortedGrid.y - uSortedGrid.x;
  float distanceY = max(abs(rowCenter - center.y) - 0.5 * uSortedGrid.y - halfSize, 0.0);
  float halfSpan = halfSize + sqrt(max(radius * radius - distanceY * distanceY, 0.0));
  ivec2 cells = row * int(uSortedGrid.z) + ivec2(getSortedCell(center - halfSpan).x, getSortedCell(center + halfSpan).x + 1);
  return ivec2(fetchElement(uCellStarts, cells.x).x, fetchElement(uCellStarts, cells.y).x);
}

// Signed distance functions. Each returns (distance, gradient), with a negative distance inside. The data layouts are
// those of src/shapes/shape-list.ts and src/shapes/outline-sdf.ts, and the defines are `ShapeList.defines`.
#if HAS_SINGLE_SHAPE
uniform vec4 uFirstShape[3];
#define fetchShapeTexel(shape, texel) uFirstShape[texel]
#else
uniform sampler2D uShapes;
#define fetchShapeTexel(shape, texel) fetchElement(uShapes, 3 * shape + texel)
#endif
uniform sampler2D uOutlineSdfs;

vec3 evaluateRadialSdf(vec2 offset) {
  float distance = length(offset);
  return vec3(distance, offset / (distance + 1e-20));
}

// The vector to `point` from the nearest point of `edge`, which is (start, end - start).
vec2 getEdgeOffset(vec4 edge, vec2 point) {
  point -= edge.xy;
  return point - edge.zw * clamp(dot(point, edge.zw) / dot(edge.zw, edge.zw), 0.0, 1.0);
}

// The interior is on the right of `edge`. The gradient is biased outward, so that it is defined on the edge itself.
vec3 evaluateEdgeSdf(vec4 edge, vec2 point) {
  vec2 normal = vec2(edge.w, -edge.z);
  vec2 offset = getEdgeOffset(edge, point);
  float side = dot(offset, normal) < 0.0 ? -1.0 : 1.0;
  return vec3(side * length(offset), normalize(side * offset + 1e-5 * normalize(normal)));
}

#if HAS_BOXES
// The intersection of four rounded quadrants, so a radius may exceed half a side. `radii` is clockwise from top left.
vec3 evaluateBoxSdf(vec2 point, vec2 halfSize, vec4 radii) {
  vec3 sdf = vec3(-1e9);
  vec2 corner = vec2(-1.0);
  for (int i = 0; i < 4; i++) {
    vec2 offset = point * corner - halfSize + radii.x;
    vec3 quadrant = offset.x > offset.y ? vec3(offset.x, 1.0, 0.0) : vec3(offset.y, 0.0, 1.0);
    if (quadrant.x > 0.0) quadrant = evaluateRadialSdf(max(offset, 0.0));
    if (quadrant.x - radii.x > sdf.x) sdf = vec3(quadrant.x - radii.x, quadrant.yz * corner);
    corner = vec2(-corner.y, corner.x);
    radii = radii.yzwx;
  }
  return sdf;
}
#endif

#if HAS_STARS
// The star has a vertex at (0, -1). Rotating and mirroring `point` into that sector leaves one edge to test.
vec3 evaluateStarSdf(vec2 point, float pointCount, float innerRadius) {
  float halfSector = 3.14159265 / pointCount;
  float angle = 2.0 * halfSector * round(atan(point.x, 1e-20 - point.y) / (2.0 * halfSector));
  mat2 rotation = mat2(cos(angle), -sin(angle), sin(angle), cos(angle));
  point = rotation * point;
  vec4 edge = vec4(0.0, -1.0, innerRadius * sin(halfSector), 1.0 - innerRadius * cos(halfSector));
  vec3 sdf = evaluateEdgeSdf(edge, vec2(abs(point.x), point.y));
  return vec3(sdf.x, vec2(point.x < 0.0 ? -sdf.y : sdf.y, sdf.z) * rotation);
}
#endif

#if HAS_OUTLINES
// The uniform quadratic B-spline basis.
vec3 getSplineWeights(float t) {
  return vec3(0.5 * (1.0 - t) * (1.0 - t), 0.5 + t * (1.0 - t), 0.5 * t * t);
}

vec3 evaluateOutlineSdf(vec2 point, int start, float gridSize) {
  float cellsPerUnit = gridSize / 4.0;
  vec2 unclamped = (point + 2.0) * cellsPerUnit;
  vec2 position = clamp(unclamped, 1.0, gridSize - 1.001);
  int stride = int(gridSize);
  int cell = start + int(position.y) * stride + int(position.x);
  vec4 center = fetchElement(uOutlineSdfs, cell);
  mat3 samples = mat3(fetchElement(uOutlineSdfs, cell - stride).xyz, center.xyz, fetchElement(uOutlineSdfs, cell + stride).xyz);
  vec2 t = fract(position);
  vec3 rows = getSplineWeights(t.x) * samples;
  vec3 columns = samples * getSplineWeights(t.y);
  vec2 gradient = mix(vec2(columns.y - columns.x, rows.y - rows.x), vec2(columns.z - columns.y, rows.z - rows.y), t);
  vec3 interpolated = vec3(dot(rows, getSplineWeights(t.y)), gradient * cellsPerUnit);
  // Outside the grid, extrapolate from the nearest point of the outline to the clamped position.
  if (unclamped != position) return evaluateRadialSdf(interpolated.x * normalize(gradient + 1e-9) + (unclamped - position) / cellsPerUnit);
  if (center.w == 0.0) return interpolated;

  int list = start + int(center.w);
  vec4 nearestEdge;
  float minScore = 1e9;
  for (int index = list + int(fetchElement(uOutlineSdfs, list).x); index > list; index--) {
    vec4 edge = fetchElement(uOutlineSdfs, index);
    // Two edges are equidistant at their common vertex. The one whose line is further away gives the correct sign.
    vec2 offset = getEdgeOffset(edge, point);
    float side = offset.x * edge.w - offset.y * edge.z;
    float score = dot(offset, offset) - 0.02 * side * side / dot(edge.zw, edge.zw);
    if (score < minScore) {
      minScore = score;
      nearestEdge = edge;
    }
  }
  vec3 exact = evaluateEdgeSdf(nearestEdge, point);
  return mix(exact, interpolated, smoothstep(1.0, 1.95, abs(exact.x) * cellsPerUnit));
}
#endif

// (kind, depth, bounding radius, half stroke width or -1 for a filled shape)
vec4 fetchShapeHeader(int shape) {
  return fetchShapeTexel(shape, 0);
}

// `offset` is in pixels from the shape's centre.
vec3 evaluateShapeSdf(int shape, vec4 header, vec2 offset) {
  vec4 params = fetchShapeTexel(shape, 1);
  mat2 rotation = mat2(params.x, -params.y, params.y, params.x);
  vec2 point = rotation * offset;
  vec4 extra = fetchShapeTexel(shape, 2);
  vec3 sdf = evaluateRadialSdf(vec2(point.x - clamp(point.x, -params.z, params.z), point.y)) - vec3(params.w, 0.0, 0.0);
#if HAS_BOXES
  if (header.x == 1.0) sdf = evaluateBoxSdf(point, params.zw, extra);
#endif
#if HAS_STARS
  if (header.x == 2.0) sdf = evaluateStarSdf(point / extra.x, params.z, params.w) * vec3(extra.x, 1.0, 1.0);
#endif
#if HAS_OUTLINES
  if (header.x == 3.0) sdf = evaluateOutlineSdf(point / extra.x - extra.yz, int(params.z), params.w) * vec3(extra.x, 1.0, 1.0);
#endif
  if (header.w >= 0.0) sdf = (sdf.x < 0.0 ? -sdf : sdf) - vec3(header.w, 0.0, 0.0);
  return vec3(sdf.x, sdf.yz * rotation);
}

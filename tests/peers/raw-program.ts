const FULLSCREEN_TRIANGLE =
  'void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }';

/** Links and binds a fullscreen-triangle program without the library. `expression` is the GLSL of its output colour. */
export function bindFullscreenProgram(gl, expression) {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, FULLSCREEN_TRIANGLE],
    [gl.FRAGMENT_SHADER, `precision highp float; out vec4 outColor; void main() { outColor = ${expression}; }`],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, `#version 300 es\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  // biome-ignore lint/correctness/useHookAtTopLevel: this is WebGL, not a React hook
  gl.useProgram(program);
}

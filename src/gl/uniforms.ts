export type UniformValue = number | ArrayLike<number> | WebGLTexture;

export type UniformSetters = Record<string, (value: UniformValue) => void>;

/** The `uniform…v` method suffix for each GLSL type. Every other type is a sampler. */
function getMethodSuffixes(gl: WebGL2RenderingContext): Record<GLenum, string> {
  const suffixes: Record<GLenum, string> = {};
  const constants = gl as unknown as Record<string, GLenum>;
  for (const [type, suffix] of Object.entries({ FLOAT: 'f', INT: 'i', BOOL: 'i', UNSIGNED_INT: 'ui' })) {
    suffixes[constants[type]] = `1${suffix}`;
    for (const size of [2, 3, 4]) suffixes[constants[`${type}_VEC${size}`]] = size + suffix;
  }
  for (const size of [2, 3, 4]) suffixes[constants[`FLOAT_MAT${size}`]] = `Matrix${size}f`;
  return suffixes;
}

/** Returns a setter for each active uniform of a linked program, by name. Each sampler gets its own texture unit. */
export function createUniformSetters(gl: WebGL2RenderingContext, program: WebGLProgram): UniformSetters {
  const suffixes = getMethodSuffixes(gl);
  const setters: UniformSetters = Object.create(null);
  let samplerCount = 0;
  for (let index = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS); index-- > 0;) {
    const { name, type } = gl.getActiveUniform(program, index) as WebGLActiveInfo;
    const location = gl.getUniformLocation(program, name);
    const suffix = suffixes[type];
    const textureUnit = suffix ? 0 : samplerCount++;
    const method = `uniform${suffix}v`;
    setters[name.replace('[0]', '')] = (value) => {
      if (!suffix) {
        gl.uniform1i(location, textureUnit);
        gl.activeTexture(gl.TEXTURE0 + textureUnit);
        gl.bindTexture(gl.TEXTURE_2D, value);
      } else if (suffix.startsWith('Matrix')) {
        gl[method as 'uniformMatrix2fv'](location, false, value as number[]);
      } else {
        gl[method as 'uniform1fv'](location, typeof value === 'object' ? (value as number[]) : [Number(value)]);
      }
    };
  }
  return setters;
}

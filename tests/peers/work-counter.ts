import { bindFullscreenProgram } from './raw-program.ts';

// Counts the work that a frame asks of any GPU, by intercepting the calls on a real context.

/** For each draw method, the indices of its vertex count and instance count among the arguments. */
const DRAW_METHODS = {
  drawArrays: [2],
  drawArraysInstanced: [2, 3],
  drawElements: [1],
  drawElementsInstanced: [1, 4],
};

function getBytesPerTexel(gl, format, data) {
  const channelCounts = { [gl.RED]: 1, [gl.RED_INTEGER]: 1, [gl.RG]: 2, [gl.RG_INTEGER]: 2, [gl.RGB]: 3 };
  return (channelCounts[format] ?? 4) * (data.BYTES_PER_ELEMENT ?? 1);
}

function getTextureByteCount(gl, width, height, format, data) {
  return data ? width * height * getBytesPerTexel(gl, format, data) : 0;
}

function getBufferByteCount(data, sourceOffset = 0, length = 0) {
  if (typeof data === 'number') return 0;
  return length ? length * data.BYTES_PER_ELEMENT : data.byteLength - sourceOffset * (data.BYTES_PER_ELEMENT ?? 1);
}

/** The bytes that the call `gl[name](...args)` sends to the GPU. */
function getUploadByteCount(gl, name, args) {
  if (name === 'bufferData') return getBufferByteCount(args[1], args[3], args[4]);
  if (name === 'bufferSubData') return getBufferByteCount(args[2], args[3], args[4]);
  if (/^uniform(Matrix)?\d/.test(name)) return 4 * (name.endsWith('v') ? args.at(-1).length : args.length - 1);
  // The short overloads take an image, which has its own size.
  if (args.length < 9) return 4 * args.at(-1).width * args.at(-1).height;
  if (name === 'texImage2D') return getTextureByteCount(gl, args[3], args[4], args[6], args[8]);
  return getTextureByteCount(gl, args[4], args[5], args[6], args[8]);
}

/** The viewport, intersected with the scissor box if that is enabled, as `[left, bottom, right, top]`. */
function getDrawBounds(gl) {
  const boxes = [gl.VIEWPORT, ...(gl.isEnabled(gl.SCISSOR_TEST) ? [gl.SCISSOR_BOX] : [])].map((name) =>
    gl.getParameter(name),
  );
  return [
    ...[0, 1].map((axis) => Math.max(0, ...boxes.map((box) => box[axis]))),
    ...[0, 1].map((axis) => Math.min(...boxes.map((box) => box[axis] + box[axis + 2]))),
  ];
}

/** WebGL has no fragment count query, so each draw is repeated into a stencil buffer that every fragment increments. */
function createFragmentCounter(gl, width, height) {
  const framebuffer = gl.createFramebuffer();
  const attachRenderbuffer = (attachment, format) => {
    const renderbuffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorage(gl.RENDERBUFFER, format, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, renderbuffer);
  };
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  attachRenderbuffer(gl.DEPTH_STENCIL_ATTACHMENT, gl.DEPTH24_STENCIL8);
  gl.drawBuffers([gl.NONE]);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);

  return {
    repeatDraw(draw) {
      const previousFramebuffer = gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
      gl.enable(gl.STENCIL_TEST);
      gl.stencilOp(gl.KEEP, gl.KEEP, gl.INCR);
      draw();
      gl.disable(gl.STENCIL_TEST);
      gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, previousFramebuffer);
    },

    /** Copies the stencil values to a colour attachment bit by bit, and sums them. Each saturates at 255. */
    readFragmentCount() {
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      attachRenderbuffer(gl.COLOR_ATTACHMENT0, gl.RGBA8);
      gl.drawBuffers([gl.COLOR_ATTACHMENT0]);
      gl.viewport(0, 0, width, height);
      bindFullscreenProgram(gl, 'vec4(1.0)');
      gl.disable(gl.SCISSOR_TEST);
      gl.enable(gl.STENCIL_TEST);
      gl.stencilOp(gl.KEEP, gl.KEEP, gl.KEEP);
      gl.enable(gl.BLEND);
      gl.blendEquation(gl.FUNC_ADD);
      gl.blendFunc(gl.CONSTANT_COLOR, gl.ONE);
      for (let bit = 1; bit < 256; bit *= 2) {
        gl.stencilFunc(gl.EQUAL, bit, bit);
        gl.blendColor(bit / 255, 0, 0, 0);
        gl.drawArrays(gl.TRIANGLES, 0, 3);
      }
      const pixels = new Uint8Array(4 * width * height);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      let fragmentCount = 0;
      for (let offset = 0; offset < pixels.length; offset += 4) fragmentCount += pixels[offset];
      return fragmentCount;
    },
  };
}

/** Runs `task`, and calls `onCall(name, args, repeat)` after each call of a method of `gl` that matches `pattern`. */
function interceptCalls(gl, pattern, onCall, task) {
  const names = Object.keys(WebGL2RenderingContext.prototype).filter((name) => pattern.test(name));
  for (const name of names) {
    gl[name] = (...args) => {
      const call = () => WebGL2RenderingContext.prototype[name].apply(gl, args);
      call();
      onCall(name, args, call);
    };
  }
  try {
    task();
  } finally {
    for (const name of names) delete gl[name];
  }
}

/**
 * The mean work of `frameCount` frames after the first. This changes the state of the target's context, so the context
 * must not be used afterwards.
 */
export function countFrameWork({ gl, renderNextFrame }, frameCount) {
  const drawPattern = new RegExp(`^(${Object.keys(DRAW_METHODS).join('|')})$`);
  const extent = [gl.drawingBufferWidth, gl.drawingBufferHeight];
  const growExtent = () => {
    const [, , right, top] = getDrawBounds(gl);
    extent[0] = Math.max(extent[0], right);
    extent[1] = Math.max(extent[1], top);
  };
  interceptCalls(gl, drawPattern, growExtent, renderNextFrame);

  const fragmentCounter = createFragmentCounter(gl, ...extent);
  const totals = { drawCallCount: 0, vertexCount: 0, pixelCount: 0, uploadedByteCount: 0 };
  const countDraw = (name, args, repeat) => {
    const vertexCount = DRAW_METHODS[name].reduce((product, index) => product * args[index], 1);
    totals.drawCallCount++;
    totals.vertexCount += vertexCount;
    if (gl.isEnabled(gl.RASTERIZER_DISCARD)) return;
    if (vertexCount !== 3 || args[0] !== gl.TRIANGLES) return fragmentCounter.repeatDraw(repeat);
    // A single triangle is the fullscreen triangle.
    const [left, bottom, right, top] = getDrawBounds(gl);
    totals.pixelCount += Math.max(0, right - left) * Math.max(0, top - bottom);
  };
  const countUpload = (name, args) => {
    totals.uploadedByteCount += getUploadByteCount(gl, name, args);
  };
  const renderFrames = () => {
    for (let index = 0; index < frameCount; index++) renderNextFrame();
  };
  interceptCalls(gl, drawPattern, countDraw, () =>
    interceptCalls(gl, /^(tex(Sub)?Image2D$|buffer(Sub)?Data$|uniform(Matrix)?\d)/, countUpload, renderFrames),
  );
  totals.pixelCount += fragmentCounter.readFragmentCount();
  return Object.fromEntries(Object.entries(totals).map(([name, total]) => [name, total / frameCount]));
}

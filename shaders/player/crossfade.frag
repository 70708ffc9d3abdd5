// Copies `uInput` to a viewport of any size. The blend state applies the weight.
uniform sampler2D uInput;
uniform vec2 uViewportSize;
out vec4 outColor;

void main() {
  outColor = texture(uInput, gl_FragCoord.xy / uViewportSize);
}

/** CSS colours and their bytes, for both parsers. */
export const COLOR_VALUES = [
  ['#f80', [255, 136, 0, 255]],
  ['#11223344', [17, 34, 51, 68]],
  ['rebeccapurple', [102, 51, 153, 255]],
  ['transparent', [0, 0, 0, 0]],
  ['rgba(1, 2, 3, 0.4)', [1, 2, 3, 102]],
  ['hsl(120 100% 20%)', [0, 102, 0, 255]],
  ['hwb(0 20% 20%)', [204, 51, 51, 255]],
  ['oklch(0.5 0 0 / 0.2)', [99, 99, 99, 51]],
  ['lab(50 0 0)', [119, 119, 119, 255]],
  ['color(srgb-linear 0.5 0 1)', [188, 0, 255, 255]],
  ['color(display-p3 0.4 0.4 0.4)', [102, 102, 102, 255]],
  ['blurple', undefined],
  ['#12345', undefined],
  ['rgb(1px 2 3)', undefined],
];

import { grain, mount, plasma } from 'glowfield';

const palette = ['#0b0726', '#3d1a9e', '#c2257f', '#12307a', '#6a1bb0'];

mount('#hero', [plasma({ style: 'mesh', palette }), grain()], {
  pointer: true,
  pauseButton: true,
});

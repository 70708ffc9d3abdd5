import { fire, mount, textShape } from 'glowfield';

const flames = fire({
  fuel: { shape: await textShape('Blaze'), y: 0.66, size: 1.1 },
  height: 0.42,
  background: 'transparent',
});
mount('#burning', flames, { pauseButton: true });

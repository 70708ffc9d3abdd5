import { metaballs, mount, textShape } from 'glowfield';

// The drops start at the top of area, which is the base of the word.
const logo = metaballs({
  sources: [{ shape: await textShape('Melt'), y: 0.28, size: 1.1 }],
  motion: 'drip',
  count: 32,
  size: 1.7,
  area: [0.16, 0.43, 0.84, 1],
  look: 'glossy',
  color: 'var(--brand)',
  background: 'transparent',
});
const host = document.querySelector('#melting') as HTMLElement;
mount(host, logo, { pauseButton: true });

const input = host.querySelector('input') as HTMLInputElement;
input.oninput = () => host.style.setProperty('--brand', input.value);

import { metaballs, mount } from 'glowfield';

const goo = metaballs({
  sources: [{ shape: 'element', selector: 'button, a' }],
  palette: ['#6a2cf5', '#e0197d'],
  power: 2.5,
  background: 'transparent',
});
mount('#menu', goo, { bleed: 40 });

// CSS moves the links, and the shapes follow them.
const toggle = document.querySelector('#menu button') as HTMLElement;
toggle.onclick = () => {
  const isOpen = toggle.getAttribute('aria-expanded') === 'true';
  toggle.setAttribute('aria-expanded', String(!isOpen));
};

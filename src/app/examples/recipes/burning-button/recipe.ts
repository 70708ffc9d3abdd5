import { fire, mount } from 'glowfield';

const button = document.querySelector('#launch') as HTMLElement;
const flames = fire({
  fuel: { shape: 'element', selector: ':scope' },
  background: 'transparent',
  intensity: 0,
});
const player = mount(button, flames, { bleed: 120 });

const fadeTo = (intensity: number) => () =>
  player.update({ intensity }, { duration: 0.3 });
button.onpointerenter = button.onfocus = fadeTo(1);
button.onpointerleave = button.onblur = fadeTo(0);

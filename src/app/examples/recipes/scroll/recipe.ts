import { mount, plasma } from 'glowfield';

// With a speed of 0, it draws only while the page scrolls.
const section = document.querySelector('#parallax') as HTMLElement;
const player = mount(section, plasma({ speed: 0 }));

function followScroll(): void {
  const position = section.getBoundingClientRect().top / innerHeight;
  player.update({ offsetY: -position, rotation: 40 * position });
}
addEventListener('scroll', followScroll, { passive: true });
followScroll();

import { blobs, mount } from 'glowfield';
import { gsap } from 'gsap';

const params = { yaw: 0, metal: 0 };
const player = mount('#sculpture', blobs({ ...params, speed: 0 }));

// The easing overshoots, and update() clamps metal to its range.
document.querySelector('#sculpture button')?.addEventListener('click', () =>
  gsap.to(params, {
    yaw: params.yaw + 180,
    metal: params.metal < 0.5 ? 1 : 0,
    duration: 1.6,
    ease: 'back.out',
    onUpdate: () => player.update({ yaw: params.yaw, metal: params.metal }),
  }),
);

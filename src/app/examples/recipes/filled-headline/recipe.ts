import { mount, plasma } from 'glowfield';

const fill = plasma({
  palette: ['#ffd166', '#ff4f9a', '#9d6bff', '#35d6ff'],
  mask: { shape: 'element', selector: 'h2', trace: 'text' },
});
mount('#headline', fill, { pauseButton: true });

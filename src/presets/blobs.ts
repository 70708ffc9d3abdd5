import { blobs } from '../effects/blobs/index.ts';

export const blobsPresets = {
  waxLamp: blobs({
    motion: 'lava',
    count: 18,
    size: 1.02,
    glow: 0.75,
    palette: ['#ff2a4d', '#ff6a1f', '#ffb52e'],
    background: '#1c0526',
  }),
  mercury: blobs({ count: 18, size: 1.06, metal: 1, color: '#e4e9f2', background: '#0b0d12', seed: 5 }),
  goldCluster: blobs({
    motion: 'orbit',
    count: 20,
    size: 1.14,
    metal: 1,
    palette: ['#ffd98a', '#ffc05c'],
    background: '#120b06',
    pitch: 12,
    zoom: 1.3,
    seed: 2,
  }),
  gumdrops: blobs({
    count: 36,
    size: 1,
    palette: ['#ffa94d', '#ff5c9d', '#c46bff', '#5c9dff'],
    background: '#fff4ee',
    glow: 0.3,
    seed: 7,
  }),
  titanium: blobs({
    count: 20,
    metal: 0.85,
    palette: ['#ff7ad9', '#a18aff', '#5cc8ff'],
    background: '#0b0820',
    seed: 11,
  }),
};

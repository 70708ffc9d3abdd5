import { createRenderer, plasma } from 'glowfield';
import * as THREE from 'three';

const source = Object.assign(document.createElement('canvas'), {
  width: 1024,
  height: 256,
});
const glowfield = createRenderer(source);
const layer = plasma({
  palette: ['#ffd166', '#ff4f9a', '#7b3dff', '#35d6ff'],
});
const map = new THREE.CanvasTexture(source);
map.colorSpace = THREE.SRGBColorSpace;
// Mirroring hides the seams where the surface closes.
map.wrapS = map.wrapT = THREE.MirroredRepeatWrapping;
map.repeat.set(2, 2);

const knot = new THREE.Mesh(
  new THREE.TorusKnotGeometry(1, 0.38, 200, 32),
  new THREE.MeshPhongMaterial({ map, shininess: 90, specular: '#777' }),
);
const light = new THREE.DirectionalLight('#fff', 2.2);
light.position.set(-1, 2, 2);
const scene = new THREE.Scene().add(
  knot,
  light,
  new THREE.AmbientLight('#fff', 0.9),
);
const camera = new THREE.PerspectiveCamera(35).translateZ(7);
const canvas = document.querySelector('#knot') as HTMLCanvasElement;
const renderer = new THREE.WebGLRenderer({
  canvas,
  alpha: true,
  antialias: true,
});

function renderFrame(milliseconds: number): void {
  glowfield.render(layer, milliseconds / 1000);
  map.needsUpdate = true;
  knot.rotation.y = milliseconds / 4000;
  renderer.render(scene, camera);
}

// Unlike mount(), a renderer has no loop of its own to pause.
renderFrame(0);
new IntersectionObserver(([{ isIntersecting }]) => {
  const isStill =
    !isIntersecting || matchMedia('(prefers-reduced-motion)').matches;
  renderer.setAnimationLoop(isStill ? null : renderFrame);
}).observe(canvas);

import { existsSync } from 'node:fs';
import { chromium } from 'playwright';
import { findOnPath, findOrInstall } from './programs.ts';

const EXECUTABLE_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];

/** Flags for each value of GLOWFIELD_GL. */
const BACKENDS = {
  swiftshader: { headless: true, args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader'] },
  // With a window, Chromium takes the machine's own driver.
  native: { headless: false, args: ['--ignore-gpu-blocklist'] },
  // A GPU with no display, as on a server.
  vulkan: { headless: true, args: ['--use-angle=vulkan', '--enable-features=Vulkan', '--ignore-gpu-blocklist'] },
  // With a window through OpenGL, which under xvfb-run is llvmpipe.
  gl: { headless: false, args: ['--use-angle=gl', '--ignore-gpu-blocklist'] },
};

function findChromium() {
  const configuredPath = process.env.CHROMIUM_PATH;
  if (configuredPath && !existsSync(configuredPath))
    throw new Error(`CHROMIUM_PATH is ${configuredPath}, which does not exist`);
  const find = () =>
    [...EXECUTABLE_NAMES.flatMap(findOnPath), chromium.executablePath()].find((path) => existsSync(path));
  const path = configuredPath || findOrInstall(find, 'chromium', 'npx playwright install --no-shell chromium');
  if (path) return path;
  throw new Error('The tests need Chromium. Install it (on Debian: apt-get install chromium), or set CHROMIUM_PATH.');
}

export function getLaunchOptions() {
  const name = process.env.GLOWFIELD_GL ?? 'swiftshader';
  if (!Object.hasOwn(BACKENDS, name)) {
    throw new Error(`GLOWFIELD_GL must be one of ${Object.keys(BACKENDS).join(', ')}, not ${name}`);
  }
  return { executablePath: findChromium(), ...BACKENDS[name] };
}

import { playwright } from '@vitest/browser-playwright';
import glsl from 'vite-plugin-glsl';
import { defineConfig, type ViteUserConfig } from 'vitest/config';
import manifest from './package.json' with { type: 'json' };
import { getLaunchOptions } from './tests/support/chromium.ts';
import { createSystemBrowserProvider } from './tests/support/system-browser.ts';

const dependencies = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });

const entries = Object.keys(manifest.exports).map((path) => `src/${path.slice(2) || 'index'}.ts`);

const builds: Record<string, ViteUserConfig['build']> = {
  /** The package: one output file per source file, so that a user's bundler can drop whole effects. */
  library: {
    lib: { entry: [...entries, 'src/color/parse-browser.ts'], formats: ['es'] },
    minify: false,
    rolldownOptions: {
      // 'use client' is kept, as tests/e2e/package.test.ts checks.
      checks: { moduleLevelDirective: false },
      external: (id) => dependencies.includes(id.split('/')[0]),
      output: { preserveModules: true, preserveModulesRoot: 'src', entryFileNames: '[name].js' },
    },
  },
  /** For a script tag: the same element and functions, with their dependencies inside. */
  standalone: {
    outDir: 'dist/standalone',
    license: { fileName: 'LICENSES.md' },
    lib: { entry: { glowfield: 'src/index.ts', element: 'src/element.ts' }, formats: ['es'] },
    rolldownOptions: { output: { minify: true } },
  },
  production: {
    outDir: 'site',
    license: { fileName: 'LICENSES.md' },
    rolldownOptions: {
      input: ['index.html', 'benchmark.html', 'docs/examples.html'],
      // The site has no server components, so 'use client' in its dependencies can be dropped.
      checks: { moduleLevelDirective: false },
    },
  },
};

function tests(): ViteUserConfig['test'] {
  const { headless, ...launch } = getLaunchOptions();
  const other = process.env.GLOWFIELD_BROWSER;
  const browser = {
    enabled: true,
    headless: headless && !other,
    ui: false,
    provider: other ? createSystemBrowserProvider() : playwright({ launchOptions: launch }),
    instances: [{ browser: (other ?? 'chromium') as 'chromium' }],
    screenshotFailures: false,
  };
  return {
    testTimeout: 120_000,
    hookTimeout: 240_000,
    // Tests of playback and of GPU resets depend on a real browser's scheduling. Retries are listed in the output.
    retry: process.env.CI ? 2 : 0,
    // A software rasteriser already uses every core.
    fileParallelism: false,
    projects: [
      { extends: true, test: { name: 'unit', include: ['tests/unit/**/*.test.ts'] } },
      { extends: true, test: { name: 'gpu', include: ['tests/{gpu,player}/**/*.test.{ts,tsx}'], browser } },
      {
        extends: true,
        test: { name: 'e2e', include: ['tests/e2e/**/*.test.ts'], globalSetup: 'tests/support/install.ts' },
      },
    ],
  };
}

// Tests run the shaders as they ship: minified.
const plugins = () => [glsl({ minify: true })];

export default defineConfig(({ mode }) => ({
  base: './',
  plugins: plugins(),
  worker: { plugins, format: 'es', rolldownOptions: { output: { minify: true, codeSplitting: false } } },
  optimizeDeps: {
    include: [
      ...dependencies.filter((name) => name !== 'culori'),
      'culori/fn',

      'd3-contour',
      'chart.js',
      'react-dom/client',
      'react/jsx-runtime',
      'react/jsx-dev-runtime',
    ],
  },
  // The package keeps both colour parsers, and leaves the choice to the user's bundler.
  resolve: mode === 'library' ? { mainFields: ['module'] } : { tsconfigPaths: true },
  build: { target: ['safari16.4', 'chrome111', 'firefox114'], ...builds[mode] },
  test: process.env.VITEST ? tests() : undefined,
}));

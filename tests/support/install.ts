import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import manifest from '../../package.json' with { type: 'json' };
import { requireFfmpeg } from './programs.ts';

/** Runs a tool as a user's shell would, and returns what it prints. */
export function runCommand(command, args, cwd) {
  const { NODE_ENV, VITEST, ...env } = process.env;
  return execFileSync(command, args, {
    cwd,
    env,
    encoding: 'utf8',
    stdio: 'pipe',
    shell: process.platform === 'win32',
  });
}

/** Packs the package and installs it into an empty project outside the checkout. Returns that project's directory. */
export function installPacked() {
  const project = mkdtempSync(join(tmpdir(), 'glowfield-user-'));
  writeFileSync(join(project, 'package.json'), '{ "type": "module", "private": true }');
  runCommand('npm', ['pack', '--pack-destination', project]);
  const frameworks = ['react', 'react-dom', '@types/react', 'vue', 'svelte', 'three', '@types/three', 'gsap'].map(
    (name) => `${name}@${manifest.devDependencies[name]}`,
  );
  runCommand(
    'npm',
    ['install', '--prefer-offline', '--no-audit', '--no-fund', `./glowfield-${manifest.version}.tgz`, ...frameworks],
    project,
  );
  return project;
}

export default function setup({ provide }) {
  requireFfmpeg();
  const project = installPacked();
  runCommand('npx', ['vite', 'build', '--outDir', join(project, 'any/base/path')]);
  provide('project', project);
  return () => rmSync(project, { recursive: true, force: true });
}

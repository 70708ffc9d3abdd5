import { spawn } from 'node:child_process';
import { globSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineBrowserProvider } from '@vitest/browser';

/** Playwright drives only its own builds of these, so the system's are simply opened on Vitest's page. */
const COMMANDS = {
  firefox: (url, profile) => [process.env.FIREFOX_PATH ?? 'firefox-esr', '--no-remote', '--profile', profile, url],
  webkit: (url) => [
    process.env.WEBKIT_PATH ?? globSync('/usr/lib/*/webkit2gtk-*/MiniBrowser')[0] ?? 'MiniBrowser',
    '--geometry=1280x1000',
    url,
  ],
};

export function createSystemBrowserProvider() {
  return defineBrowserProvider({
    name: 'plain',
    supportedBrowser: Object.keys(COMMANDS),
    providerFactory(project) {
      const profile = mkdtempSync(join(tmpdir(), 'glowfield-profile-'));
      let browser;
      // The window is already larger than the tests' frame.
      project.browser.registerCommand('__vitest_viewport', () => {});
      return {
        name: 'plain',
        supportsParallelism: false,
        getCommandsContext: () => ({}),
        async openPage(_, url) {
          const [command, ...args] = COMMANDS[project.config.browser.name](url, profile);
          browser = spawn(command, args, {
            stdio: 'ignore',
            env: { ...process.env, XDG_CACHE_HOME: profile, XDG_DATA_HOME: profile },
          });
          await new Promise((resolve, reject) => {
            browser.on('spawn', resolve);
            browser.on('error', () =>
              reject(
                new Error(`Cannot run ${command}. On Debian: apt-get install firefox-esr webkit2gtk-driver xvfb xauth`),
              ),
            );
          });
        },
        close() {
          browser?.kill('SIGKILL');
          rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
        },
      };
    },
  });
}

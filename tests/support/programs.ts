import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function findOnPath(name) {
  const paths = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((directory) => [join(directory, name), join(directory, `${name}.exe`)]);
  return paths.filter((path) => existsSync(path));
}

/** Tries `commands`, and then as root the Debian package, until `findProgram` returns a path. */
export function findOrInstall(findProgram, debianPackage, ...commands) {
  const rootCommands =
    process.getuid?.() === 0 ? [`apt-get update && apt-get install -y --no-install-recommends ${debianPackage}`] : [];
  for (const command of [...commands, ...rootCommands]) {
    if (findProgram()) break;
    console.log(`Installing ${debianPackage}: ${command}`);
    try {
      execFileSync(command, { shell: true, stdio: 'inherit', timeout: 600_000 });
    } catch {
      // The command has printed its error; continue with the next one.
    }
  }
  return findProgram();
}

export function requireFfmpeg() {
  if (findOrInstall(() => findOnPath('ffmpeg')[0] && findOnPath('ffprobe')[0], 'ffmpeg')) return;
  throw new Error('The tests need ffmpeg and ffprobe, with libass. Install them (on Debian: apt-get install ffmpeg).');
}

/** Runs ffmpeg, and returns each frame of its output as RGBA. */
export function decodeFrames(args, width, height, cwd) {
  const output = ['-fps_mode', 'passthrough', '-f', 'rawvideo', '-pix_fmt', 'rgba', '-'];
  const bytes = execFileSync('ffmpeg', ['-v', 'error', ...args, ...output], { cwd, maxBuffer: 2 ** 30 });
  const frameByteLength = 4 * width * height;
  return Array.from({ length: bytes.length / frameByteLength }, (_, frame) =>
    bytes.subarray(frame * frameByteLength, (frame + 1) * frameByteLength),
  );
}

import { formatMarkdownHeader, formatMarkdownRow } from '../../src/app/benchmark/format.ts';
import { getGpuInfo } from '../../src/app/benchmark/gpu-target.ts';
import { query } from './config.ts';
import { postDone, postFile, postLog } from './report.ts';
import { checkAgreement } from './sections/agreement.ts';
import { measureCpuFallback } from './sections/fallback.ts';
import { measureFilters } from './sections/filters.ts';
import {
  measureBallCounts,
  measureBaselines,
  measureCatalog,
  measureDefaults,
  measureFeatures,
  measureSeeks,
} from './sections/frames.ts';
import { measureInterfaces } from './sections/interfaces.ts';
import { measureLiveInput } from './sections/live-input.ts';
import { measurePeers } from './sections/peers.ts';
import { measureBlockingTime, measureFirstFrames } from './sections/startup.ts';
import { measureWork } from './sections/work.ts';

const SECTIONS = {
  agreement: checkAgreement,
  defaults: measureDefaults,
  baselines: measureBaselines,
  counts: measureBallCounts,
  peers: measurePeers,
  catalog: measureCatalog,
  work: measureWork,
  seeks: measureSeeks,
  filters: measureFilters,
  features: measureFeatures,
  interfaces: measureInterfaces,
  live: measureLiveInput,
  fallback: measureCpuFallback,
  startup: measureFirstFrames,
  blocking: measureBlockingTime,
};

/** The sections that depend on the GPU. */
const DEFAULT_SECTION_NAMES = ['agreement', 'defaults', 'baselines', 'counts', 'peers', 'catalog'];

async function runSection(name, log) {
  if (!Object.hasOwn(SECTIONS, name)) {
    throw new Error(`sections must be among ${Object.keys(SECTIONS).join(', ')}, not ${name}`);
  }
  const startTime = performance.now();
  let isHeader = true;
  for await (const cells of SECTIONS[name]()) {
    await log(isHeader ? `\n## ${name}\n\n${formatMarkdownHeader(cells)}` : formatMarkdownRow(cells));
    isHeader = false;
  }
  await log(`\nThe section took ${Math.round((performance.now() - startTime) / 1000)} s.`);
}

/** Runs the query's `sections`. Each line of Markdown is posted at once, so a run that times out keeps its results. */
export async function runSuite() {
  const lines = [];
  const log = (line) => {
    lines.push(line);
    return postLog(line);
  };
  const machine = `${navigator.userAgent}, ${navigator.hardwareConcurrency} logical cores`;
  await log(`Renderer: ${getGpuInfo()?.name ?? 'no WebGL2'}\n${machine}`);
  for (const name of query.get('sections')?.split(',') ?? DEFAULT_SECTION_NAMES) {
    await runSection(name, log).catch((error) => log(`\nFAILED: ${name}: ${error.message}`));
  }
  await postFile('benchmark.md', `${lines.join('\n')}\n`);
  await postDone();
}

import * as fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { FRAME_BUDGET_MS, findMaxCount } from '../../src/app/benchmark/capacity.ts';
import { countRows, measureCpuFrameTime } from '../../src/app/benchmark/cpu-timing.ts';
import { FILE_FORMATS } from '../../src/app/benchmark/file-formats.ts';
import { createPlan, OPTION_GROUPS } from '../../src/app/benchmark/plan.ts';
import { createTable } from '../../src/app/benchmark/report.ts';
import { measureFrameTime } from '../../src/app/benchmark/timing.ts';
import { ALL_WORKLOADS } from '../../src/app/benchmark/workloads.ts';
import { CpuSceneRenderer, validateCpuScene } from '../../src/render/cpu-scene-renderer.ts';

afterEach(() => vi.restoreAllMocks());

/** Replaces `performance.now` with a clock that moves only when the test sets `timeMs`. */
function installVirtualClock(resolutionMs = 0.001) {
  const clock = { timeMs: 0 };
  vi.spyOn(performance, 'now').mockImplementation(() => Math.floor(clock.timeMs / resolutionMs) * resolutionMs);
  return clock;
}

describe('measureFrameTime', () => {
  test.each([
    { frameMs: 0.02, roundTripMs: 2, resolutionMs: 0.1 },
    { frameMs: 0.3, roundTripMs: 8, resolutionMs: 1 },
    { frameMs: 40, roundTripMs: 0.2, resolutionMs: 0.1 },
    { frameMs: 900, roundTripMs: 0.2, resolutionMs: 0.1 },
  ])('finds a frame of $frameMs ms behind a round trip of $roundTripMs ms', async (gpu) => {
    const clock = installVirtualClock(gpu.resolutionMs);
    // The first frame also compiles shaders.
    let queuedMs = 500;
    const target = {
      renderNextFrame: () => (queuedMs += gpu.frameMs),
      finish() {
        clock.timeMs += queuedMs + gpu.roundTripMs;
        queuedMs = 0;
      },
    };
    const { frameMs } = await measureFrameTime(target, 90);
    expect(frameMs / gpu.frameMs).toBeCloseTo(1, 1);
  });
});

describe('measureCpuFrameTime', () => {
  const HEIGHT = 1080;
  const SAMPLING = { durationMs: 60, maxFrameMs: 120 };

  test.each([
    { fixedMs: 0, stepMs: 0, rowMs: 0.01, isEstimate: false },
    { fixedMs: 0, stepMs: 0, rowMs: 150, isEstimate: true },
    { fixedMs: 2, stepMs: 40, rowMs: 0.5, isEstimate: true },
    { fixedMs: 400, stepMs: 0, rowMs: 0.05, isEstimate: false },
  ])('scales $rowMs ms per row, but not $fixedMs ms per frame or $stepMs ms per step', async (costs) => {
    const clock = installVirtualClock();
    let previousTime;
    const renderRows = (time, rows) => {
      clock.timeMs +=
        costs.fixedMs + (time === previousTime ? 0 : costs.stepMs) + costs.rowMs * countRows(HEIGHT, rows);
      previousTime = time;
    };
    const timing = await measureCpuFrameTime(renderRows, HEIGHT, SAMPLING);
    expect(timing.frameMs / (costs.fixedMs + costs.stepMs + costs.rowMs * HEIGHT)).toBeCloseTo(1, 2);
    expect(timing.isEstimate).toBe(costs.isEstimate);
  });

  test.each(['Plasma', 'Metaballs', 'Blobs', '100 flat metaballs', 'Mesh'])(
    'the estimate for %s is within a factor of 1.5 of whole frames',
    { retry: 3 },
    async (workloadName) => {
      // The thread's CPU time does not depend on the load of the machine.
      vi.spyOn(performance, 'now').mockImplementation(() => {
        const { user, system } = process.threadCpuUsage();
        return (user + system) / 1000;
      });
      const scene = validateCpuScene(ALL_WORKLOADS.find(({ name }) => name === workloadName).layers);
      const renderer = new CpuSceneRenderer();
      const size = workloadName === 'Blobs' ? { width: 256, height: 144 } : { width: 1280, height: 720 };
      const renderRows = (time, rows) => renderer.render(scene, { ...size, time }, rows);
      const wholeFrames = await measureCpuFrameTime(renderRows, size.height, { durationMs: 90, maxFrameMs: Infinity });
      const estimate = await measureCpuFrameTime(renderRows, size.height, { durationMs: 45, maxFrameMs: 0 });
      expect(estimate.isEstimate).toBe(true);
      expect(estimate.frameMs / wholeFrames.frameMs).toBeGreaterThan(1 / 1.5);
      expect(estimate.frameMs / wholeFrames.frameMs).toBeLessThan(1.5);
    },
  );
});

test('findMaxCount is within 15% below the true count, and never above it', async () => {
  const trueCounts = fc.oneof(fc.integer({ min: 0, max: 40 }), fc.integer({ min: 0, max: 200_000 }));
  const property = fc.asyncProperty(trueCounts, async (trueCount) => {
    const count = await findMaxCount(async (tried) => (FRAME_BUDGET_MS * tried) / (trueCount + 0.5), 100_000);
    expect(count).toBeLessThanOrEqual(Math.min(trueCount, 100_000));
    expect(count).toBeGreaterThanOrEqual(Math.floor(Math.min(trueCount, 100_000) / 1.15));
  });
  await fc.assert(property, { seed: 1 });
});

describe('createPlan', () => {
  test('starts with the four cards', () => {
    const { cases } = createPlan({ excludedNames: [], isThorough: false });
    expect(cases.slice(0, 4).map(({ workload, size }) => `${workload.name} ${size.height}`)).toEqual([
      'Plasma 1080',
      'Fire 1080',
      'Metaballs 1080',
      'Blobs 1080',
    ]);
  });

  test('rejects settings without a size', () => {
    expect(() => createPlan({ excludedNames: OPTION_GROUPS.Sizes, isThorough: false })).toThrow('at least one size');
  });
});

describe('saved files', () => {
  const createResults = (change, spreadMs = 0) => ({
    isPartial: false,
    gpu: { name: 'Example GPU', isSoftware: false },
    coreCount: 2,
    cases: [
      {
        workload: 'Plasma',
        width: 16,
        height: 9,
        gpu: { frameMs: 21.3, spreadMs, readbackMs: 1 },
        cpuOneThread: { frameMs: 852, spreadMs: 0, isEstimate: true },
      },
    ],
    ...change,
  });

  function parseCsvRecord(results) {
    const [names, values] = FILE_FORMATS.CSV.serialize(results)
      .split('\r\n')
      .map((line) => line.split(','));
    return Object.fromEntries(names.map((name, index) => [name, values[index]]));
  }

  test('hold the speed-up, and mark an estimate, a partial run and a software rasteriser', () => {
    const results = createResults({ isPartial: true, gpu: { name: 'llvmpipe', isSoftware: true } });
    expect(JSON.parse(FILE_FORMATS.JSON.serialize(results))).toMatchObject({
      isPartial: true,
      gpu: { isSoftware: true },
      cases: [{ speedUp: 40, cpuOneThread: { isEstimate: true } }],
    });
    expect(parseCsvRecord(results)).toMatchObject({
      speed_up: '40',
      cpu_one_thread_is_estimate: 'true',
      is_partial_run: 'true',
      is_software_rasteriser: 'true',
    });
    const markdown = FILE_FORMATS.Markdown.serialize(results);
    for (const text of ['Partial run', 'software rasteriser', '| ≈40× | 21.3 | ≈852 |'])
      expect(markdown).toContain(text);
  });

  test('carry no such mark for a complete run on a hardware GPU', () => {
    expect(FILE_FORMATS.Markdown.serialize(createResults())).not.toMatch(/Partial run|software/);
    expect(parseCsvRecord(createResults())).toMatchObject({ is_partial_run: 'false', is_software_rasteriser: 'false' });
  });

  test("keep a GPU's name as text", () => {
    const results = createResults({ gpu: { name: '=1+"2"|<b>' } });
    expect(FILE_FORMATS.CSV.serialize(results)).toContain(`"'=1+""2""|<b>"`);
    expect(FILE_FORMATS.Markdown.serialize(results)).toContain(String.raw`=1+"2"\|\<b\>`);
  });

  test.each([
    [1.8e-9, '21.3'],
    [0.0123, '21.3 ± 0.006'],
    [3, '21.3 ± 2'],
  ])('show a spread of %d ms as %s', (spreadMs, expectedText) => {
    expect(createTable(createResults({}, spreadMs)).rows[0][3]).toBe(expectedText);
  });
});

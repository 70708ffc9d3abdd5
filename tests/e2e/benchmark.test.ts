import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { OPTION_GROUPS } from '../../src/app/benchmark/plan.ts';
import { serveProject } from '../support/site.ts';

const RUN_TIMEOUT = { timeout: 100_000 };

const getButton = (page, name) => page.getByRole('button', { name, exact: true });
const waitForIdle = (page) => page.locator('button[aria-disabled=false]', { hasText: 'Run' }).waitFor(RUN_TIMEOUT);

/** Opens the benchmark, stops the run that a first visit starts, and selects only `optionNames`. */
async function openBenchmark(openPage, ...optionNames) {
  const page = await openPage('any/base/path/benchmark.html', { viewport: { width: 900, height: 700 } });
  await getButton(page, 'Stop').click();
  await waitForIdle(page);
  await getButton(page, 'Options').click();
  for (const name of Object.values(OPTION_GROUPS).flat()) {
    await page.getByRole('checkbox', { name, exact: true }).setChecked(optionNames.includes(name));
  }
  await page.keyboard.press('Escape');
  return page;
}

async function saveFile(page, formatName) {
  const [download] = await Promise.all([page.waitForEvent('download'), getButton(page, `Save ${formatName}`).click()]);
  return readFileSync(await download.path(), 'utf8');
}

async function readResults(page) {
  await waitForIdle(page);
  return JSON.parse(await saveFile(page, 'JSON'));
}

function readTable(page) {
  return page
    .locator('tbody tr')
    .evaluateAll((rows) => rows.map(({ cells }) => [...cells].map((cell) => cell.textContent)));
}

const timing = { frameMs: expect.any(Number) };

describe('with WebGL2', () => {
  const openPage = serveProject();

  test('a double click starts one run, whose results fill the page and the files, and survive a reload', async () => {
    const page = await openBenchmark(openPage, 'Plasma', '480×270', 'Ball counts', 'Balls at 60 fps');
    let workerCount = 0;
    page.on('worker', () => workerCount++);
    await getButton(page, 'Run').dblclick();
    const results = await readResults(page);
    expect(workerCount).toBe(results.coreCount);
    expect(results).toMatchObject({
      isPartial: false,
      capacity: { gpu: expect.any(Number), cpuAllCores: expect.any(Number) },
    });
    expect(results.cases[0]).toMatchObject({
      workload: 'Plasma',
      gpu: timing,
      gpuBaseline: timing,
      cpuAllCores: timing,
    });
    expect(results.cases[0].matchingPixelFraction).toBeGreaterThan(0.99);
    for (const { speedUp, workload } of results.cases) expect(speedUp, workload).toBeGreaterThan(0);
    expect(await page.getByText('WebGL runs on a software rasteriser').count()).toBe(Number(results.gpu.isSoftware));

    const table = await readTable(page);
    expect(table).toHaveLength(results.cases.length);
    const markdown = await saveFile(page, 'Markdown');
    for (const cells of table) expect(markdown).toContain(`| ${cells.join(' | ')} |`);
    expect(await saveFile(page, 'CSV')).toContain(`Plasma,480,270,${results.cases[0].speedUp},`);

    await page.reload();
    const card = page.getByRole('article', { name: 'Plasma', exact: true });
    expect(await card.textContent()).toContain(table[0][2]);
    await expect.poll(() => card.getByRole('img').evaluate((image) => image.naturalWidth)).toBe(640);
    expect(await readTable(page)).toEqual(table);
    expect(page.workers()).toEqual([]);

    await page.setViewportSize({ width: 360, height: 700 });
    await expect.poll(() => page.evaluate('document.documentElement.scrollWidth')).toBe(360);
  });

  test('a second tab cannot start a run, and a stopped run is marked as partial', async () => {
    const page = await openBenchmark(openPage, 'Plasma', '480×270', 'Ball counts', 'Looks and filters');
    await getButton(page, 'Run').click();
    await page.getByText('Timing 10 flat metaballs').waitFor(RUN_TIMEOUT);
    const secondPage = await page.context().newPage();
    await secondPage.goto(page.url());
    await getButton(secondPage, 'Run').click();
    await secondPage.getByText('already running in another tab').waitFor();
    await getButton(page, 'Stop').click();
    await page.getByText('Partial run').waitFor();
    expect(await readResults(page)).toMatchObject({ isPartial: true });
  });

  test('a case is timed again after the tab was hidden or the context was lost', async () => {
    const page = await openBenchmark(openPage, 'Plasma', '480×270');
    const retryStatus = page.getByText('Timing Plasma at 480×270 again');
    const setHidden = (isHidden) =>
      page.evaluate((value) => {
        Object.defineProperty(document, 'hidden', { value, configurable: true });
        document.dispatchEvent(new Event('visibilitychange'));
      }, isHidden);
    await getButton(page, 'Run').click();
    await page.getByText('Timing Plasma').waitFor();
    await setHidden(true);
    await setHidden(false);
    await retryStatus.waitFor();
    expect((await readResults(page)).cases).toMatchObject([{ gpu: timing }]);

    const loseContextOnFifthFrame = () => {
      const { flush } = WebGL2RenderingContext.prototype;
      let frameCount = 0;
      WebGL2RenderingContext.prototype.flush = function () {
        if (++frameCount === 5) this.getExtension('WEBGL_lose_context').loseContext();
        flush.call(this);
      };
    };
    // A worker may be terminated before the script runs.
    page.on('worker', (worker) => worker.evaluate(loseContextOnFifthFrame).catch(() => {}));
    await getButton(page, 'Run').click();
    await retryStatus.waitFor();
    expect((await readResults(page)).cases).toMatchObject([{ gpu: timing, gpuBaseline: timing }]);
  });

  test('the split view shows both frame rates, and closing it ends its workers', async () => {
    const page = await openBenchmark(openPage);
    await page.getByLabel('Size to watch').selectOption({ label: '480×270' });
    await getButton(page, 'Watch').click();
    for (const text of [/^CPU, all cores: [\d.]+ fps$/, /^GPU: [\d.]+ fps$/]) await page.getByText(text).waitFor();
    await getButton(page, 'Close').click();
    await expect.poll(() => page.workers().length, RUN_TIMEOUT).toBe(0);
  });
});

describe('without WebGL2', () => {
  const openPage = serveProject(['--disable-gpu', '--disable-software-rasterizer']);

  test('it times the CPU alone, and says why', async () => {
    const page = await openBenchmark(openPage, 'Plasma', '480×270');
    await getButton(page, 'Run').click();
    const { cases } = await readResults(page);
    expect(cases).toMatchObject([{ cpuOneThread: timing, cpuAllCores: timing }]);
    expect(cases[0]).not.toHaveProperty('gpu');
    await page.getByText('so only the CPU is timed').waitFor();
    await page.getByRole('img', { name: 'The timed frame of Plasma' }).waitFor();
  });
});

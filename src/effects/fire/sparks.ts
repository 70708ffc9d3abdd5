// Sparks are particles whose position is a closed-form function of their index and age, so they seek and loop exactly.
// Each index is an emitter that respawns with its own period.
import { Clock } from '../../animation/clock.ts';
import type { Rgba } from '../../color/css.ts';
import { createRandomSequence, deriveSeed } from '../../util/hash.ts';
import { memoizeLast } from '../../util/memoize.ts';
import { lerp, modulo, smoothstep, TAU } from '../../util/scalar.ts';
import { DATA_TEXTURE_WIDTH } from '../../util/typed-arrays.ts';
import type { FlameFrame } from './flame-frame.ts';
import type { FlameState } from './flame-simulation.ts';
import type { FireParams } from './schema.ts';
import { clipRect, padRect, type Surface } from './surface.ts';

/** Floats per spark: head x and y, tail x and y, in pixels from the bottom left; red, green, blue; radius in pixels. */
export const SPARK_STRIDE = 8;

/** Emitters at `sparks: 1`. All are active on fuel that is `SATURATION_WIDTH` flame heights wide. */
const EMITTER_COUNT = 400;
const SATURATION_WIDTH = 4;

/** The duration of a spark's motion blur, in seconds. */
const EXPOSURE_TIME = 0.04;

/** Sparks of a smaller radius, in pixels, would be too faint to see. */
const MIN_VISIBLE_RADIUS = 0.26;

/** Smaller sparks are drawn at this radius, in pixels, and dimmed. */
const MIN_DRAWN_RADIUS = 0.7;

interface Spark {
  readonly radius: number;
  readonly temperature: number;
  /** Writes x and y at `age` seconds to `out`. */
  writePosition(out: Float32Array, offset: number, age: number): void;
}

/** One cycle of an emitter, in seconds of the layer's clock. */
interface Emission {
  readonly birthTime: number;
  readonly deathTime: number;
  /** Undefined if the emitter is inactive in this cycle. */
  readonly spark?: Spark;
}

/** How much a spark hides what is behind it. Over an opaque, dark `background` it mostly adds light. */
export function getSparkOcclusion(background: ArrayLike<number>): number {
  return background[3] < 1 ? 1 : Math.max(0.5, background[1]);
}

export class SparkSystem {
  readonly data = new Float32Array(4 * DATA_TEXTURE_WIDTH);
  /** A spark keeps the parameters of its birth, so a live change affects only later sparks. */
  #emissions: Emission[] = [];
  readonly #clearOnChange = memoizeLast((_generation: number, _canvas: Surface) => {
    this.#emissions = [];
  });

  /** Writes the visible sparks to `data` and returns their count. `colors` is a lookup table by heat. */
  update(frame: FlameFrame, state: FlameState, colors: readonly Rgba[]): number {
    const { params, width, height } = frame;
    const { elapsed } = frame.clock;
    const { data } = this;
    this.#clearOnChange(state.generation, frame.canvas);
    let offset = 0;
    for (let index = 0; index < params.sparks * EMITTER_COUNT; index++) {
      const cached = this.#emissions[index];
      if (!(cached?.birthTime <= elapsed && elapsed < cached.deathTime)) {
        this.#emissions[index] = getEmission(frame, index, state.ignitionTime);
      }
      const { spark, birthTime, deathTime } = this.#emissions[index];
      if (!spark) continue;

      const age = elapsed - birthTime;
      const progress = age / (deathTime - birthTime);
      spark.writePosition(data, offset, age);
      spark.writePosition(data, offset + 2, age - EXPOSURE_TIME);
      const x = data[offset];
      const y = data[offset + 1];
      // Sparks fade at the canvas's edges, which are invisible over a transparent background.
      const edgeDistance = Math.min(x, y, width - x, height - y) / Math.min(width, height);
      const twinkle = 0.8 + 0.2 * Math.sin(index + 14 * age);
      const brightness =
        twinkle *
        smoothstep(0, 0.05, edgeDistance) *
        smoothstep(0.05, 0.25, progress) *
        smoothstep(1, 0.7, progress) *
        Math.min(1, 2.5 * params.intensity, Math.sqrt(spark.radius / MIN_DRAWN_RADIUS));
      if (brightness < 0.004) continue;
      const heat = Math.min(spark.temperature * (1 - 0.55 * progress) * twinkle, 1) * (colors.length - 1);
      const color = colors[Math.round(heat)];
      for (let channel = 0; channel < 3; channel++) data[offset + 4 + channel] = brightness * color[channel];
      data[offset + 7] = Math.max(spark.radius, MIN_DRAWN_RADIUS);
      offset += SPARK_STRIDE;
    }
    return offset / SPARK_STRIDE;
  }
}

/** The cycle of the emitter at `index` that contains the frame's time. */
function getEmission(frame: FlameFrame, index: number, ignitionTime: number): Emission {
  const { params, clock, timeline } = frame;
  // Irrational multiples spread the phases and rates evenly for any emitter count.
  const phase = ((index + 1) * 0.618034) % 1;
  const rate = 0.4 + 0.35 * ((index * 0.414214) % 1);
  const period = clock.getScrollPeriod(rate);
  const lifetime = clock.loopDuration ? clock.loopDuration / period : 1 / rate;
  const cycle = Math.floor(clock.elapsed / lifetime + phase);
  const birthTime = (cycle - phase) * lifetime;
  const birthParams = timeline?.getParamsAt(new Clock(birthTime, clock.loopDuration)) ?? params;
  const seed = deriveSeed(deriveSeed(birthParams.seed, index), modulo(cycle, period));
  const isLit = birthTime > ignitionTime && birthParams.intensity > 0;
  return {
    birthTime,
    deathTime: birthTime + lifetime,
    spark: isLit ? createSpark(frame, birthParams, seed) : undefined,
  };
}

function createSpark(
  frame: FlameFrame,
  { fuel, height, wind, turbulence }: FireParams,
  seed: number,
): Spark | undefined {
  const random = createRandomSequence(seed);
  const flameHeight = height * frame.height;
  let fuelWidth = frame.width + Math.abs(wind) * flameHeight;
  let [x, y] = [random() * fuelWidth - Math.max(0, wind) * flameHeight, 0];
  if (fuel !== 'bottom') {
    if (fuel.length === 0) return undefined;
    // A random point in a shape's bounds, projected onto its outline. Only the sides that face upward emit.
    const { geometry, canvas } = frame;
    const index = Math.floor(random() * fuel.length);
    const [left, bottom, right, top] = clipRect(
      geometry.getBounds(fuel[index], canvas),
      padRect(canvas.rect, flameHeight),
    );
    [x, y] = [lerp(left, right, random()), lerp(bottom, top, random())];
    geometry.set(fuel, canvas);
    const { value, gradientX, gradientY } = geometry.evaluateSdf(index, x, y);
    if (gradientY > 0.3) return undefined;
    x -= value * gradientX;
    y += value * gradientY;
    fuelWidth = 1.25 * fuel.length * (right - left) + flameHeight;
  }
  const size = random() ** 3;
  const radius = frame.height * height ** 0.25 * (0.0011 + 0.0016 * size);
  if (random() * SATURATION_WIDTH * flameHeight > fuelWidth || radius < MIN_VISIBLE_RADIUS) return undefined;

  const speed = flameHeight * (0.6 + 0.6 * random());
  const lean = wind + 0.5 * (random() - 0.5);
  const curlRadius = flameHeight * turbulence * 0.08 * random();
  const curlRate = (random() < 0.5 ? -1 : 1) * (2.5 + 4 * random());
  const curlPhase = TAU * random();
  return {
    radius,
    temperature: 0.85 + 0.3 * size,
    writePosition(out, offset, age) {
      const rise = speed * age * (1 - 0.09 * age);
      const angle = curlPhase + curlRate * age;
      out[offset] = x + lean * rise + curlRadius * age * Math.cos(angle);
      out[offset + 1] = y + rise + curlRadius * age * Math.sin(angle);
    },
  };
}

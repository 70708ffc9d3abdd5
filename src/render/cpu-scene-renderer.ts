import type { CpuEffect, CpuLayerRenderer, CpuLayerRendererFactory, RowSubset } from '../effects/common/cpu-effect.ts';
import { cpuEffects } from '../manifest/cpu.ts';
import { registerBuiltInSchemas } from '../manifest/schemas.ts';
import type { FrameRequest } from '../scene/frame.ts';
import { flattenLayers, getEffectSchema, hasMask, type ValidatedLayer } from '../scene/layer.ts';
import { type Scene, type ValidatedScene, validateScene } from '../scene/validate.ts';
import { throwValidationError } from '../schema/validation.ts';
import { memoizeLast } from '../util/memoize.ts';
import { blendInto } from './cpu-blend.ts';
import { LayerInstanceCache } from './layer-instances.ts';
import { createCpuMaskRenderer } from './mask-cpu.ts';
import { getChildScene, type LayerNode, planStages, replacesBackdrop } from './stages.ts';

type Pixels = Uint8ClampedArray<ArrayBuffer>;

interface CpuLayerInstance {
  readonly render: CpuLayerRenderer<ValidatedLayer>;
  renderMask?: ReturnType<typeof createCpuMaskRenderer>;
  childRenderer?: CpuSceneRenderer;
}

const ALL_ROWS: RowSubset = { first: 0, step: 1 };

/** Validates `scene`, and rejects custom effects, which have no CPU implementation. */
export function validateCpuScene(scene: Scene): ValidatedScene {
  registerBuiltInSchemas();
  const validated = validateScene(scene);
  const unsupported = flattenLayers(validated.layers).find(
    (layer) => cpuEffects.get(layer.effect)?.schema !== getEffectSchema(layer),
  );
  if (unsupported) {
    throwValidationError('scene.effect', `a known effect (${[...cpuEffects.keys()].join(', ')})`, unsupported.effect);
  }
  return validated;
}

function createPixelBufferCache(): (pixelCount: number) => Pixels {
  return memoizeLast((pixelCount: number) => new Uint8ClampedArray(4 * pixelCount));
}

function copyRows(destination: Pixels, source: Pixels, width: number, { first, step }: RowSubset): void {
  const stride = 4 * width;
  for (let offset = 0, row = first; offset < destination.length; offset += stride, row += step) {
    destination.set(source.subarray(row * stride, (row + 1) * stride), offset);
  }
}

/** Renders scenes with the CPU reference implementations, and owns the state of their layers. */
export class CpuSceneRenderer {
  readonly #instances = new LayerInstanceCache<CpuLayerRendererFactory<ValidatedLayer>, CpuLayerInstance>(
    (createRenderer) => ({ render: createRenderer() }),
  );
  /** Stages alternate between the two. */
  readonly #stageBuffers = [createPixelBufferCache(), createPixelBufferCache()];
  readonly #getLayerBuffer = createPixelBufferCache();

  /** Returns premultiplied RGBA, top row first, in a buffer that the next call overwrites. */
  render(scene: ValidatedScene, request: FrameRequest, rows: RowSubset = ALL_ROWS): Pixels {
    this.#instances.truncate(scene.layers.length);
    const stages = planStages(scene, request);
    let backdrop: Pixels | undefined;
    let backdropWidth = 0;
    stages.forEach(({ nodes, width, height }, stageIndex) => {
      // A filter may read any row of its input.
      const stageRows = stageIndex === stages.length - 1 ? rows : ALL_ROWS;
      const output = this.#stageBuffers[stageIndex % 2](width * Math.ceil((height - stageRows.first) / stageRows.step));
      if (backdrop && backdropWidth === width) copyRows(output, backdrop, width, stageRows);
      else output.fill(0);
      for (const node of nodes) {
        this.#renderLayer(node, request, output, stageRows, node === nodes[0] ? backdrop : undefined);
      }
      [backdrop, backdropWidth] = [output, width];
    });
    return backdrop as Pixels;
  }

  #renderLayer(node: LayerNode, request: FrameRequest, output: Pixels, rows: RowSubset, backdrop?: Pixels): void {
    const { index, layer, frame } = node;
    const { blend, opacity } = frame.params;
    const factory = (cpuEffects.get(layer.effect) as CpuEffect).getRendererFactory(frame.params);
    const instance = this.#instances.get(index, factory);

    let input = backdrop;
    const childScene = getChildScene(node, request);
    if (childScene) {
      instance.childRenderer ??= new CpuSceneRenderer();
      input = instance.childRenderer.render(...childScene);
    }
    let coverage: Uint8ClampedArray | undefined;
    if (hasMask(layer)) {
      instance.renderMask ??= createCpuMaskRenderer();
      coverage = instance.renderMask(frame, rows);
    }

    const isReplacing = replacesBackdrop(node);
    const isDirect = (index === 0 || isReplacing) && opacity === 1 && !coverage;
    const pixels = isDirect ? output : this.#getLayerBuffer(output.length / 4);
    instance.render(frame, pixels, rows, input);
    if (!isDirect) blendInto(output, pixels, isReplacing ? 'replace' : blend, opacity, coverage);
  }
}

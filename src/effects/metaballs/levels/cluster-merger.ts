import { ensureCapacity } from '../../../util/typed-arrays.ts';
import {
  accumulateColor,
  COLOR_WEIGHT,
  HALF_POWER,
  OUTER_CUTOFF,
  packColor,
  type SourceList,
  STRENGTH,
  X,
  Y,
} from '../source-list.ts';

/** Special cluster sizes: the source is copied as it is, or left out. */
export const NEVER_MERGE = 0;
export const OMIT = -1;

/** The sums of one cluster. Mass is |strength| ^ halfPower, which is what adds up when sources share a centre. */
const SUM_STRIDE = 8;
const MASS = 0;
const MOMENT_X = 1;
const MOMENT_Y = 2;
const WEIGHT = 3;
const COLOR = 4;

/** Replaces nearby sources by their monopole (total mass at the centroid), grouping them with a spatial hash. */
export class ClusterMerger {
  /** For each source of the last call that was not omitted, the index of its cluster among the appended sources. */
  clusterIndices = new Int32Array();
  /** One more than the index of the latest cluster in each hash slot. A collision starts a new cluster. */
  #slots = new Int32Array();
  #firstMembers = new Int32Array();
  #sums = new Float64Array();

  /**
   * Appends the clusters of `input`'s sources from `start` to `end` exclusive to `output`, which may be the same list.
   * Sources merge if they have equal signs, powers and cluster sizes, and lie in one square cell of that size.
   * `clusterSizes[0]` belongs to source `start`. If `isUniform`, all have the cluster size and the falloff attributes
   * of the first, and consecutive sources in one cell share a hash lookup.
   */
  mergeSources(
    input: SourceList,
    start: number,
    end: number,
    clusterSizes: Float32Array,
    output: SourceList,
    isUniform = false,
  ): void {
    const count = end - start;
    // Uniform input is in spatial order, so few clusters are incomplete at any time.
    const slotCount = 2 << (32 - Math.clz32(isUniform ? count >> 3 : count));
    const slots = ensureCapacity(this.#slots, slotCount).fill(0, 0, slotCount);
    const clusterIndices = ensureCapacity(this.clusterIndices, count);
    const firstMembers = ensureCapacity(this.#firstMembers, count);
    const sums = ensureCapacity(this.#sums, count, SUM_STRIDE);
    this.#slots = slots;
    this.clusterIndices = clusterIndices;
    this.#firstMembers = firstMembers;
    this.#sums = sums;
    const { geometry, falloffAttributes, packedColors } = input;
    const stride = isUniform ? 0 : 1;

    let clusterCount = 0;
    for (let source = start; source < end;) {
      const size = clusterSizes[stride * (source - start)];
      if (size === OMIT) {
        source++;
        continue;
      }
      const x = geometry[4 * source + X];
      const y = geometry[4 * source + Y];
      const strength = geometry[4 * source + STRENGTH];
      const halfPower = falloffAttributes[4 * stride * source + HALF_POWER];
      const column = Math.floor(x / size);
      const row = Math.floor(y / size);
      const slot = (column + 509 * row + (strength < 0 ? 40503 : 0)) & (slotCount - 1);
      let cluster = slots[slot] - 1;
      const first = cluster < 0 ? source : firstMembers[cluster];
      if (
        cluster < 0 ||
        Math.abs(x - geometry[4 * first + X]) >= size ||
        Math.abs(y - geometry[4 * first + Y]) >= size ||
        clusterSizes[stride * (first - start)] !== size ||
        strength * geometry[4 * first + STRENGTH] < 0 ||
        halfPower !== falloffAttributes[4 * stride * first + HALF_POWER]
      ) {
        cluster = clusterCount++;
        slots[slot] = clusterCount;
        firstMembers[cluster] = source;
        for (let element = 0; element < SUM_STRIDE; element++) sums[SUM_STRIDE * cluster + element] = 0;
      }
      clusterIndices[source - start] = cluster;
      const colorWeight = falloffAttributes[4 * stride * source + COLOR_WEIGHT];
      const offset = SUM_STRIDE * cluster;
      const centerX = (column + 0.5) * size;
      const centerY = (row + 0.5) * size;
      let totalMass = 0;
      let momentX = 0;
      let momentY = 0;
      let totalWeight = 0;
      do {
        const magnitude = Math.abs(geometry[4 * source + STRENGTH]);
        const mass = halfPower === 1 ? magnitude : magnitude ** halfPower;
        const weight = colorWeight * mass * mass;
        totalMass += mass;
        momentX += mass * geometry[4 * source + X];
        momentY += mass * geometry[4 * source + Y];
        totalWeight += weight;
        accumulateColor(sums, offset + COLOR, packedColors[source], weight);
        source++;
      } while (
        isUniform &&
        source < end &&
        Math.abs(geometry[4 * source + X] - centerX) < size / 2 &&
        Math.abs(geometry[4 * source + Y] - centerY) < size / 2 &&
        strength * geometry[4 * source + STRENGTH] > 0
      );
      sums[offset + MASS] += totalMass;
      sums[offset + MOMENT_X] += momentX;
      sums[offset + MOMENT_Y] += momentY;
      sums[offset + WEIGHT] += totalWeight;
    }

    output.reserve(output.count + clusterCount);
    for (let cluster = 0; cluster < clusterCount; cluster++) {
      const sign = Math.sign(geometry[4 * firstMembers[cluster] + STRENGTH]);
      output.appendCopy(input, stride * firstMembers[cluster]);
      this.#writeCluster(cluster, sign, output);
    }
  }

  /** Overwrites the position, strength and colour of the last source of `output`. */
  #writeCluster(cluster: number, sign: number, { geometry, falloffAttributes, packedColors, count }: SourceList): void {
    const sums = this.#sums;
    const offset = 4 * (count - 1);
    const sumOffset = SUM_STRIDE * cluster;
    const mass = sums[sumOffset + MASS];
    const weight = sums[sumOffset + WEIGHT];
    const halfPower = falloffAttributes[offset + HALF_POWER];
    const getChannel = (channel: number): number => sums[sumOffset + COLOR + channel] / weight;
    geometry[offset + X] = sums[sumOffset + MOMENT_X] / mass;
    geometry[offset + Y] = sums[sumOffset + MOMENT_Y] / mass;
    geometry[offset + STRENGTH] = sign * (halfPower === 1 ? mass : mass ** (1 / halfPower));
    geometry[offset + OUTER_CUTOFF] = 0;
    falloffAttributes[offset + COLOR_WEIGHT] = weight / (mass * mass);
    packedColors[count - 1] = packColor(getChannel(0), getChannel(1), getChannel(2), getChannel(3));
  }
}

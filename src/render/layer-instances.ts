interface LayerInstance<Factory, Instance> {
  readonly factory: Factory;
  readonly instance: Instance;
}

/**
 * Caches per-layer renderer state by index in a layer list. An instance is kept for as long as the layer at its index
 * selects the same factory, so changing a parameter does not reallocate or restart a simulation.
 */
export class LayerInstanceCache<Factory, Instance> {
  readonly #entries: (LayerInstance<Factory, Instance> | undefined)[] = [];
  readonly #createInstance: (factory: Factory) => Instance;
  readonly #disposeInstance?: (instance: Instance) => void;

  constructor(createInstance: (factory: Factory) => Instance, disposeInstance?: (instance: Instance) => void) {
    this.#createInstance = createInstance;
    this.#disposeInstance = disposeInstance;
  }

  get(index: number, factory: Factory): Instance {
    let entry = this.#entries[index];
    if (entry?.factory !== factory) {
      if (entry) this.#disposeInstance?.(entry.instance);
      entry = { factory, instance: this.#createInstance(factory) };
      this.#entries[index] = entry;
    }
    return (entry as LayerInstance<Factory, Instance>).instance;
  }

  /** Disposes of the instances from index `count` onward. */
  truncate(count: number): void {
    for (const entry of this.#entries.splice(count)) if (entry) this.#disposeInstance?.(entry.instance);
  }

  dispose(): void {
    this.truncate(0);
  }
}

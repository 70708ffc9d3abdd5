import type { MountTarget } from './mount-target.ts';
import { overrideStyle, setShadowStyle } from './styles.ts';

/** Children that use `inherit`, as `box-sizing` resets do, inherit from the slot. The exceptions would apply twice. */
const SLOT_RULE = 'slot{all:inherit;display:contents;zoom:1;container:none;transition:none;animation:none}';

const layouts = new WeakMap<HTMLElement, HostLayout>();
let anchorCount = 0;

/** A shadow root hides the canvas from the page's structural selectors, such as `:last-child`, and from frameworks. */
function tryAttachShadow(host: HTMLElement): ShadowRoot | undefined {
  // A custom element may attach its own root later, and a default slot would not render a child with a `slot` name.
  if (host.localName.includes('-') || host.querySelector(':scope>[slot]')) return undefined;
  try {
    const root = host.attachShadow({ mode: 'open' });
    root.append(host.ownerDocument.createElement('slot'));
    return root;
  } catch {
    // The host already has a root, or is an element that cannot have one, such as `button`.
    return undefined;
  }
}

/** Makes a host a containing block and a stacking context without changing its layout. Its players share one. */
export class HostLayout {
  readonly host: HTMLElement;
  readonly isPage: boolean;
  /** The parent for visible controls: the page's style rules reach it, unless the host has its own shadow root. */
  readonly contentParent: HTMLElement | ShadowRoot;
  readonly #shadowRoot?: ShadowRoot;
  /** Set if the host stays static and overlays use anchor positioning. */
  anchorName?: string;
  /** Cleared by `stacking-order.ts` if a stacking context would confine a descendant's `z-index`. */
  isIsolated = true;
  /** Set if the stacking order needs correcting. Resolves when it is final. */
  loading?: Promise<void>;
  #playerCount = 0;
  #lifetime = new AbortController();
  readonly #reverts: (() => void)[] = [];
  readonly #attributeObserver = new MutationObserver(() => this.applyStyle());

  constructor({ host, root }: MountTarget) {
    this.host = host;
    this.isPage = host === host.ownerDocument.body;
    this.contentParent = root ?? host.shadowRoot ?? host;
    this.#shadowRoot = tryAttachShadow(host);
  }

  /** The parent for the canvas. Anchor names do not cross a shadow boundary in every browser. */
  get backdropParent(): HTMLElement | ShadowRoot {
    return (!this.anchorName && this.#shadowRoot) || this.contentParent;
  }

  /** Keeps the host's styles applied until `signal` aborts. */
  retain(signal: AbortSignal): void {
    if (this.#playerCount++ === 0) this.#activate();
    signal.addEventListener('abort', () => {
      if (--this.#playerCount > 0) return;
      this.#lifetime.abort();
      this.applyStyle();
      this.#attributeObserver.disconnect();
    });
  }

  /** Uses a `:host` rule where possible, which any page rule overrides, and inline styles for what is still missing. */
  applyStyle(): void {
    const { host, anchorName } = this;
    const isActive = this.#playerCount > 0;
    const isIsolated = isActive && this.isIsolated;
    const isPositioned = isActive && !this.isPage && !anchorName;
    for (const revert of this.#reverts.splice(0)) revert();
    if (this.#shadowRoot) {
      const css = `:host{${isIsolated ? 'isolation:isolate;' : ''}${isPositioned ? 'position:relative' : ''}}`;
      setShadowStyle(this.#shadowRoot, SLOT_RULE + css);
    }
    const { isolation, position } = getComputedStyle(host);
    const override = (name: string, value: string): unknown => this.#reverts.push(overrideStyle(host, name, value));
    if (isIsolated && isolation === 'auto') override('isolation', 'isolate');
    if (isPositioned && position === 'static') override('position', 'relative');
    if (isActive && anchorName) override('anchor-name', anchorName);
    this.#attributeObserver.takeRecords();
  }

  #activate(): void {
    const { host } = this;
    const descendants = this.isPage ? [] : [...host.querySelectorAll<HTMLElement>('*')];
    // `position: relative` would move a descendant whose containing block is outside the host.
    const hasOuterContainingBlock = (element: HTMLElement): unknown =>
      getComputedStyle(element).position === 'absolute' && element.offsetParent && !host.contains(element.offsetParent);
    const needsAnchor = CSS.supports('anchor-name:--a') && descendants.some(hasOuterContainingBlock);
    this.anchorName = needsAnchor ? `--glowfield-${anchorCount++}` : undefined;
    this.#lifetime = new AbortController();
    this.applyStyle();
    this.#attributeObserver.observe(host, { attributeFilter: ['style', 'class'] });
    if (this.isPage) return;

    const { signal } = this.#lifetime;
    const contentObserver = new MutationObserver(() => loadStackingOrder());
    const loadStackingOrder = (): void => {
      contentObserver.disconnect();
      this.loading = import('./stacking-order.ts').then((module) => module.preserveStackingOrder(this, signal));
    };
    contentObserver.observe(host, { subtree: true, childList: true, attributeFilter: ['class'] });
    signal.addEventListener('abort', () => contentObserver.disconnect());
    // A detached host has no computed values, so it is included.
    if (descendants.some((element) => getComputedStyle(element).zIndex !== 'auto')) loadStackingOrder();
  }
}

export function getHostLayout(target: MountTarget): HostLayout {
  const layout = layouts.get(target.host) ?? new HostLayout(target);
  layouts.set(target.host, layout);
  return layout;
}

import type { MountSettings } from '../options.ts';
import type { HostLayout } from './host-layout.ts';
import { compensateScroll, createOverlay } from './overlay.ts';
import { setImportantStyle } from './styles.ts';

const ICON_PATHS = ['M6 5h3v10H6zm5 0h3v10h-3z', 'M7 5l9 5-9 5z'];

/** Adds a button to the host's bottom right corner. Returns the function that renders its state. */
export function createPauseButton(
  layout: HostLayout,
  option: MountSettings['pauseButton'],
  signal: AbortSignal,
  onToggle: () => void,
): (isPaused: boolean) => void {
  const labels = typeof option === 'boolean' ? ['Pause animation', 'Play animation'] : option;
  const { ownerDocument } = layout.host;
  const [svg, icon] = ['svg', 'path'].map((name) => ownerDocument.createElementNS('http://www.w3.org/2000/svg', name));
  svg.setAttribute('viewBox', '0 0 20 20');
  svg.style.cssText = 'display:block;width:100%;fill:currentColor';
  svg.append(icon);

  const button = Object.assign(ownerDocument.createElement('button'), { type: 'button', className: 'glowfield-pause' });
  button.setAttribute('part', 'pause');
  button.style.cssText =
    'padding:8px;border:1px solid #fff6;border-radius:50%;background:#000a;color:#fff;cursor:pointer';
  // Sticky positioning keeps it in view if `body` has a transform, which makes the fixed overlay scroll.
  const position = layout.isPage ? 'position:sticky;inset:auto auto 12px' : 'position:static';
  setImportantStyle(
    button,
    `${position};flex:none;margin:auto 12px 12px auto;width:40px;height:40px;box-sizing:border-box;pointer-events:auto`,
  );
  button.append(svg);
  const handleClick = (event: Event): void => {
    // The host may be a link.
    event.preventDefault();
    event.stopPropagation();
    onToggle();
  };
  button.addEventListener('click', handleClick, { signal });

  const overlay = createOverlay(layout, layout.contentParent, signal);
  setImportantStyle(overlay, 'display:flex;z-index:1');
  overlay.append(button);
  compensateScroll(layout, button);
  layout.host.addEventListener('scroll', () => compensateScroll(layout, button), { signal });

  return (isPaused) => {
    button.title = labels[Number(isPaused)];
    button.setAttribute('aria-label', button.title);
    icon.setAttribute('d', ICON_PATHS[Number(isPaused)]);
  };
}

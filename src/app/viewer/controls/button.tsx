import type { LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Button as AriaButton, Tooltip, TooltipTrigger } from 'react-aria-components';
import { runAction } from '../model/notifications.ts';

interface ButtonProps {
  /** The visible text, and the accessible name. */
  readonly label: string;
  readonly icon?: LucideIcon;
  /** Any error is shown as a notification. Omit it in a button that opens a menu or a popover. */
  readonly onPress?: () => unknown;
  readonly className?: string;
  /** Unlike a natively disabled button, this one keeps the focus. */
  readonly isDisabled?: boolean;
  /** Makes it a toggle button. */
  readonly isPressed?: boolean;
}

export function Button({ label, icon: Icon, onPress, className = '', isDisabled, isPressed }: ButtonProps): ReactNode {
  return (
    <AriaButton
      className={`button ${className}`}
      aria-disabled={isDisabled || undefined}
      aria-pressed={isPressed}
      onPress={() => isDisabled || (onPress && runAction(onPress))}
    >
      {Icon && <Icon aria-hidden />}
      <span className="button-label">{label}</span>
    </AriaButton>
  );
}

interface TooltipProps {
  readonly label: string;
  readonly shortcut?: string;
  readonly children: ReactElement;
}

export function WithTooltip({ label, shortcut, children }: TooltipProps): ReactNode {
  return (
    <TooltipTrigger delay={500} closeDelay={0}>
      {children}
      <Tooltip className="tooltip" offset={8}>
        {label}
        {shortcut && <kbd>{shortcut}</kbd>}
      </Tooltip>
    </TooltipTrigger>
  );
}

/** A square button whose label is only its accessible name and its tooltip. */
export function IconButton({
  shortcut,
  className = '',
  ...props
}: ButtonProps & { readonly shortcut?: string }): ReactNode {
  return (
    <WithTooltip label={props.label} shortcut={shortcut}>
      <Button {...props} className={`icon ghost ${className}`} />
    </WithTooltip>
  );
}

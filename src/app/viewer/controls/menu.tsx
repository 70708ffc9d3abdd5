import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Header,
  Keyboard,
  Menu,
  MenuItem,
  MenuSection,
  MenuTrigger,
  Popover,
  type PopoverProps,
} from 'react-aria-components';
import { runAction } from '../model/notifications.ts';

interface MenuButtonProps {
  /** The button that opens the menu. */
  readonly trigger: ReactNode;
  readonly placement?: PopoverProps['placement'];
  readonly children: ReactNode;
}

export function MenuButton({ trigger, placement = 'bottom end', children }: MenuButtonProps): ReactNode {
  return (
    <MenuTrigger>
      {trigger}
      <Popover className="popover" placement={placement} offset={placement.startsWith('top') ? 14 : 4}>
        <Menu className="menu">{children}</Menu>
      </Popover>
    </MenuTrigger>
  );
}

export function MenuGroup({ label, children }: { readonly label: string; readonly children: ReactNode }): ReactNode {
  return (
    <MenuSection className="menu-group">
      <Header>{label}</Header>
      {children}
    </MenuSection>
  );
}

interface MenuActionProps {
  readonly label: string;
  readonly icon?: LucideIcon;
  readonly shortcut?: string;
  readonly isCurrent?: boolean;
  readonly isDisabled?: boolean;
  readonly href?: string;
  readonly onAction?: () => unknown;
}

export function MenuAction({ label, icon: Icon, shortcut, isCurrent, onAction, ...props }: MenuActionProps): ReactNode {
  return (
    <MenuItem
      {...props}
      className={isCurrent ? 'menu-item current' : 'menu-item'}
      textValue={label}
      aria-label={label}
      onAction={() => onAction && runAction(onAction)}
    >
      {Icon && <Icon aria-hidden />}
      {label}
      {shortcut && <Keyboard>{shortcut}</Keyboard>}
    </MenuItem>
  );
}

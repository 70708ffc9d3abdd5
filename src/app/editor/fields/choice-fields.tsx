import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import {
  Button as AriaButton,
  ListBox,
  ListBoxItem,
  Popover,
  Select,
  SelectValue,
  SwitchButton,
  SwitchField,
} from 'react-aria-components';
import { toSentenceCase } from '../../ui/format.ts';
import { runAction } from '../../viewer/model/notifications.ts';

interface SelectFieldProps {
  readonly label: string;
  readonly options: readonly string[];
  /** If it is not one of `options`, the field shows "Custom". */
  readonly value: string | undefined;
  readonly onChange: (value: string) => unknown;
  readonly formatOption?: (option: string) => string;
}

export function SelectField({
  label,
  options,
  value,
  onChange,
  formatOption = toSentenceCase,
}: SelectFieldProps): ReactNode {
  return (
    <Select
      className="select"
      aria-label={label}
      placeholder="Custom"
      value={value !== undefined && options.includes(value) ? value : null}
      onChange={(option) => runAction(() => onChange(option as string))}
    >
      <AriaButton className="button">
        <SelectValue className="truncated" />
        <ChevronDown aria-hidden />
      </AriaButton>
      <Popover className="popover" offset={4}>
        <ListBox className="menu">
          {options.map((option) => (
            <ListBoxItem key={option} id={option} className="menu-item">
              {formatOption(option)}
            </ListBoxItem>
          ))}
        </ListBox>
      </Popover>
    </Select>
  );
}

interface SwitchProps {
  readonly label: string;
  readonly description?: string;
  readonly isSelected: boolean;
  readonly onChange: (isSelected: boolean) => unknown;
}

export function Switch({ label, description, isSelected, onChange }: SwitchProps): ReactNode {
  return (
    <SwitchField isSelected={isSelected} onChange={(value) => runAction(() => onChange(value))}>
      <SwitchButton className="switch">
        <span title={description}>{label}</span>
        <span className="switch-track" />
      </SwitchButton>
    </SwitchField>
  );
}

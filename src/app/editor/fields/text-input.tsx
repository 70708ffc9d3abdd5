import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { Input, TextField } from 'react-aria-components';
import { runAction } from '../../viewer/model/notifications.ts';

export interface TextInputProps {
  readonly label: string;
  readonly value: string;
  /** Called with the edited text on Enter or on leaving the field. If it throws, the error is shown. */
  readonly onCommit: (text: string) => unknown;
  /** Set while `value` changes with playback. The text is then frozen while the field has focus. */
  readonly isAnimating?: boolean;
  readonly isDisabled?: boolean;
  readonly className?: string;
  readonly inputMode?: 'decimal' | 'text';
  /** Called for the up (1) and down (-1) arrow keys, with Shift multiplying by 10. */
  readonly onStep?: (stepCount: number) => unknown;
}

/** A text field that holds what is typed as a draft, which no update of `value` can overwrite. */
export function TextInput({
  label,
  value,
  onCommit,
  isAnimating,
  isDisabled,
  className = '',
  inputMode,
  onStep,
}: TextInputProps): ReactNode {
  const inputRef = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState<string>();
  const [textAtFocus, setTextAtFocus] = useState<string>();
  const isDirty = draft !== undefined;

  function commitDraft(): void {
    if (draft === undefined) return;
    setDraft(undefined);
    runAction(() => onCommit(draft));
  }

  // A press elsewhere may change the selection before this field blurs, so the draft is committed first.
  const handleWindowPointerDown = useEffectEvent(
    (event: PointerEvent) => event.target === inputRef.current || commitDraft(),
  );
  useEffect(() => {
    if (!isDirty) return undefined;
    addEventListener('pointerdown', handleWindowPointerDown, true);
    return () => removeEventListener('pointerdown', handleWindowPointerDown, true);
  }, [isDirty]);

  function handleKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter') commitDraft();
    else if (event.key === 'Escape') setDraft(undefined);
    else if (onStep && !isDirty && (event.key === 'ArrowUp' || event.key === 'ArrowDown')) {
      event.preventDefault();
      runAction(() => onStep((event.key === 'ArrowUp' ? 1 : -1) * (event.shiftKey ? 10 : 1)));
    }
  }

  return (
    <TextField
      className={`text-field ${className}`}
      aria-label={label}
      value={draft ?? (isAnimating ? textAtFocus : undefined) ?? value}
      isDisabled={isDisabled}
      inputMode={inputMode}
      autoComplete="off"
      spellCheck="false"
      onChange={setDraft}
    >
      <Input
        ref={inputRef}
        className="input"
        autoCapitalize="off"
        data-dirty={isDirty || undefined}
        onKeyDown={handleKeyDown}
        onFocus={({ currentTarget }) => {
          setTextAtFocus(value);
          currentTarget.select();
        }}
        onBlur={() => {
          setTextAtFocus(undefined);
          commitDraft();
        }}
      />
    </TextField>
  );
}

import type { ComponentChildren, RefObject, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon, type IconName } from "./icons";

interface Props {
  onClick: () => void;
  /** It keeps the keyboard's focus, which a disabled button would lose. */
  isOff?: boolean;
}

export function focusBoard(): HTMLElement | null {
  const board = document.querySelector("canvas");
  board?.focus({ preventScroll: true });
  return board;
}

/** A button that goes away while it has the focus hands that to the board, or the keyboard would start from the top. */
function useFocusHandover(): RefObject<HTMLButtonElement | null> {
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const element = button.current;
    return () => {
      if (document.activeElement === element)
        setTimeout(() => document.activeElement === document.body && focusBoard());
    };
  }, []);
  return button;
}

export function IconButton({ icon, label, onClick, isOff }: Props & { icon: IconName; label: string }): VNode {
  return (
    <button
      ref={useFocusHandover()}
      type="button"
      class="icon-button"
      aria-label={label}
      title={label}
      aria-disabled={isOff}
      onClick={() => isOff || onClick()}
    >
      <Icon name={icon} />
    </button>
  );
}

interface ButtonProps extends Props {
  children: ComponentChildren;
  icon?: IconName;
  isMain?: boolean;
}

export function Button({ children, icon, isMain, onClick, isOff }: ButtonProps): VNode {
  return (
    <button
      ref={useFocusHandover()}
      type="button"
      class={isMain ? "button main" : "button"}
      aria-disabled={isOff}
      onClick={() => isOff || onClick()}
    >
      {icon && <Icon name={icon} />}
      <span>{children}</span>
    </button>
  );
}

import type { ComponentChildren, VNode } from "preact";
import { Icon, type IconName } from "./icons";

interface Props {
  onClick: () => void;
  /** It keeps the keyboard's focus, which a disabled button would lose. */
  isOff?: boolean;
}

export function IconButton({ icon, label, onClick, isOff }: Props & { icon: IconName; label: string }): VNode {
  return (
    <button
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

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Fields that are folded away. It opens when one of them changes the answer, and only the user closes it. */
export function More({ holdsChoice, children }: { holdsChoice: boolean; children: ComponentChildren }): VNode {
  const details = useRef<HTMLDetailsElement>(null);
  useLayoutEffect(() => {
    if (holdsChoice && details.current) details.current.open = true;
  }, [holdsChoice]);
  return (
    <details ref={details}>
      <summary>More</summary>
      {children}
    </details>
  );
}

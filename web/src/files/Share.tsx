import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { addressOf, shown } from "../address";
import { Button } from "../ui/buttons";
import { Dialog } from "../ui/Dialog";

function Link({ link }: { link: string }): VNode {
  const [field, report] = [useRef<HTMLInputElement>(null), useSignal("")];
  const copy = async (): Promise<void> => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link);
      report.value = "Copied.";
    } catch {
      report.value = "The link is selected, for you to copy.";
    }
  };
  return (
    <>
      <p>The link holds the whole problem and any best tour, but none of a player's moves.</p>
      <div class="row unbroken">
        <input ref={field} type="text" readOnly aria-label="Link" value={link} />
        <Button isMain onClick={copy}>
          Copy
        </Button>
      </div>
      <p role="status">{report}</p>
      {location.protocol === "file:" && (
        <p class="aside">
          This page is a file on your computer. Others can put the part from # on after the address of their copy.
        </p>
      )}
    </>
  );
}

export function Share({ onClose }: { onClose: () => void }): VNode {
  const address = addressOf(shown.value);
  const excuse =
    shown.value === "check"
      ? "Open a problem in Explore to share it."
      : "This problem is too large for a link. Save it as a file instead.";
  return (
    <Dialog heading="Share" onClose={onClose}>
      {address === undefined && <p>Writing the link…</p>}
      {address?.includes("/") ? <Link link={new URL(address, location.href).href} /> : address && <p>{excuse}</p>}
    </Dialog>
  );
}

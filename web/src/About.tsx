import type { VNode } from "preact";
import licence from "../../LICENSE-MIT?raw";
import crates from "../../THIRD-PARTY-NOTICES?raw";
import signals from "../node_modules/@preact/signals/LICENSE?raw";
import preact from "../node_modules/preact/LICENSE?raw";
import { Dialog } from "./ui/Dialog";

const XZ = `xz-decompress

Based on xzwasm, copyright Steve Sanderson, with walloc, copyright 2020 Igalia, S.L., both under the MIT licence above;
and with XZ Embedded by Lasse Collin and Igor Pavlov, which is in the public domain.`;

const KEYS = [
  ["Arrows", "Go from square to square; with Shift, ten at a time"],
  ["Enter", "Choose the square"],
  ["Digits", "Write a number or a clue"],
  ["Delete", "Clear the square"],
  ["+ and −", "Zoom"],
  ["Ctrl+Z", "Undo; with Shift, redo"],
];

export function About({ onClose }: { onClose: () => void }): VNode {
  return (
    <Dialog heading="About" onClose={onClose}>
      <p>
        A <em>knight's tour</em> visits every square of a board once, by knight's moves. It is <em>closed</em> if it
        ends a move from where it began, and <em>open</em> if it need not.
      </p>
      <p>
        This page is knighttour, running in your browser. It sends nothing anywhere, and works offline. Every tour that
        it shows has been checked, and it says that there is none only when it has a proof.
      </p>
      <h3>Keys on a board</h3>
      <dl class="keys">{KEYS.flatMap(([keys, job]) => [<dt key={keys}>{keys}</dt>, <dd key={job}>{job}</dd>])}</dl>
      <details>
        <summary>Licences</summary>
        <pre>{[licence, `Preact\n\n${preact}`, `Preact Signals\n\n${signals}`, XZ, crates].join("\n\n")}</pre>
      </details>
    </Dialog>
  );
}

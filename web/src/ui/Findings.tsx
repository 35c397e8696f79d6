import type { VNode } from "preact";
import type { Finding, Marks } from "../engine/types";
import { sentences } from "../words";

interface Props {
  findings: Finding[];
  isNumbered?: boolean;
  chosen: Marks | undefined;
  onChoose: (marks: Marks | undefined) => void;
}

/** Sentences that each show their marks on the board when pressed. */
export function Findings({ findings, isNumbered, chosen, onChoose }: Props): VNode | null {
  const List = isNumbered ? "ol" : "ul";
  if (findings.length === 0) return null;
  return (
    <List class="findings">
      {findings.map(({ message, marks }) => (
        <li key={marks}>
          <button
            type="button"
            aria-pressed={marks === chosen}
            onClick={() => onChoose(marks === chosen ? undefined : marks)}
          >
            {sentences(message)}
          </button>
        </li>
      ))}
    </List>
  );
}

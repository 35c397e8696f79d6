import { effect, signal } from "@preact/signals";
import { render, type VNode } from "preact";
import { About } from "./About";
import { followAddress, go, opening, shown } from "./address";
import { check } from "./check/Check";
import { load } from "./check/state";
import { warmUp } from "./engine/warm";
import { explore } from "./explore/Explore";
import { openPicture } from "./explore/picture";
import { Save } from "./files/Save";
import { Share } from "./files/Share";
import { learn } from "./learn/Learn";
import type { Part, PartName } from "./part";
import { play } from "./play/Play";
import { hasUnkept } from "./storage";
import "./style/page.css";
import "./style/controls.css";
import "./style/parts.css";
import { Button, IconButton } from "./ui/buttons";
import { KNIGHT } from "./ui/knight";
import { Outcome } from "./ui/Outcome";
import { capitalised } from "./words";

const PARTS: Record<PartName, Part> = { explore, play, learn, check };

const dialog = signal<"save" | "share" | "about" | undefined>(undefined);

const showing = (name?: typeof dialog.value) => (): void => {
  dialog.value = name;
};

function Header(): VNode {
  return (
    <header>
      <h1>
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d={KNIGHT} />
        </svg>
        Knight's tours
      </h1>
      <nav aria-label="Parts">
        {(Object.keys(PARTS) as PartName[]).map((name) => (
          <button key={name} type="button" aria-current={name === shown.value && "page"} onClick={() => go(name)}>
            {capitalised(name)}
          </button>
        ))}
      </nav>
      <div class="row unbroken">
        <Button icon="link" onClick={showing("share")}>
          Share
        </Button>
        <Button icon="save" onClick={showing("save")}>
          Save
        </Button>
        <IconButton icon="about" label="About" onClick={showing("about")} />
      </div>
    </header>
  );
}

function Page(): VNode {
  const part = PARTS[shown.value];
  return (
    <>
      <Header />
      <main aria-label={capitalised(shown.value)}>
        <div class="banner">
          <Outcome task={opening} doing="Opening" label="Opening" />
          {opening.trouble.value && <IconButton icon="close" label="Dismiss" onClick={() => opening.settle()} />}
        </div>
        {hasUnkept(shown.value) && (
          <p class="aside" role="alert">
            The browser cannot keep all of this, so a reload may lose it.
          </p>
        )}
        <part.View key={shown.value} />
      </main>
      {dialog.value === "save" && <Save part={part} onClose={showing()} />}
      {dialog.value === "share" && <Share onClose={showing()} />}
      {dialog.value === "about" && <About onClose={showing()} />}
    </>
  );
}

function undoOrRedo(event: KeyboardEvent): void {
  const isTyping = (event.target as Element).matches("textarea, input[type=text], input[type=number]");
  const key = event.key.toLowerCase();
  if (isTyping || dialog.value || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  PARTS[shown.value][key === "y" || event.shiftKey ? "redo" : "undo"]();
}

/** Files may be dropped anywhere. A picture becomes a board, unless it is meant for Check, which takes all the rest. */
function takeFiles(event: DragEvent): void {
  if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  const files = event.type === "drop" ? [...event.dataTransfer.files] : [];
  const picture = files.length === 1 && shown.value !== "check" && files.find(({ type }) => type.startsWith("image/"));
  if (picture) go("explore").then(() => openPicture(picture));
  else if (files.length > 0) go("check").then(() => load(files));
}

addEventListener("keydown", undoOrRedo);
addEventListener("dragover", takeFiles);
addEventListener("drop", takeFiles);
shown.subscribe(showing());
effect(() => {
  document.title = [PARTS[shown.value].title.value, "Knight's tours"].filter(Boolean).join(" · ");
});
followAddress(PARTS);
warmUp();
render(<Page />, document.getElementById("page") as HTMLElement);

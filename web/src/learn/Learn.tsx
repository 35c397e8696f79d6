import { computed } from "@preact/signals";
import type { VNode } from "preact";
import { Board } from "../board/Board";
import type { Scene } from "../board/scene";
import { ask } from "../engine/pool";
import { refusal } from "../engine/trouble";
import type { Lane, Problem } from "../engine/types";
import { withOpen } from "../explore/edits";
import { NOTATIONS, type Offer, problemOffer } from "../files/offers";
import { linkOf, type Part } from "../part";
import { areaOf, at, axesOf, holesOf, NO_SQUARE, numbered, pairOf, squareIn, squareName } from "../squares";
import { kept } from "../storage";
import { Button, IconButton } from "../ui/buttons";
import { KindOfTour, Select } from "../ui/fields";
import { Outcome } from "../ui/Outcome";
import { Speed } from "../ui/speed";
import { UndoRedo } from "../ui/UndoRedo";
import { grouped, sentences, sizeName } from "../words";
import { history, isOver, pause, racing, restart, run, running, shared, speed, stepBy } from "./race";

const MOST_SQUARES = 2500;
const SIZES = ["3,4", "5,5", "5,6", "6,6", "8,8", "12,12", "20,20"];
const TEXTBOOK = ["textbook", "6 × 6, as in the textbook"] as const;

const METHODS = [
  {
    id: "backtrack",
    name: "Backtracking",
    rule: "Tries the moves in a fixed order, and steps back from each dead end.",
  },
  {
    id: "degree",
    name: "Degree heuristic",
    rule: "Goes first to the square with the fewest moves on the empty board, as the small numbers show.",
  },
  {
    id: "warnsdorff",
    name: "Warnsdorff's rule",
    rule: "Goes first to the square with the fewest moves that are still free, as the small numbers show.",
  },
];

const scenes = METHODS.map(({ id }, place) =>
  computed((): Scene | undefined => {
    const [problem, lane] = [racing.result.value?.problem ?? shared.value?.problem, racing.result.value?.lanes[place]];
    if (!problem || !lane) return problem && { problem };
    if (lane.tour) return { problem, route: lane.tour };
    const choices = [...numbered(lane.position.choices)]
      .filter(([square]) => square !== lane.takenBack)
      .map(([square, rank]) => [square, id === "backtrack" ? undefined : rank] as const);
    return {
      problem,
      route: lane.position.route,
      hasPiece: true,
      choices: new Map(choices),
      takenBack: lane.takenBack,
    };
  }),
);

function change(problem: Problem): void {
  history.push({ problem, title: "" });
}

function startAt(square: number): void {
  const problem = shared.value?.problem as Problem;
  if (!holesOf(problem)[square]) change({ ...problem, start: pairOf(problem, square) });
}

function caption(problem: Problem, { tour, reason, takenBack, position }: Lane): string {
  const { squares } = position.route;
  if (tour) return "Found a tour!";
  // Another start may have an open tour. A closed one passes every square.
  const start = problem.open ? squareIn(problem, problem.start) : NO_SQUARE;
  if (reason) return sentences(`no tour${start === NO_SQUARE ? "" : ` from ${squareName(problem, start)}`}: ${reason}`);
  if (takenBack !== undefined) return `Back from ${squareName(problem, takenBack)}`;
  return squares.length > 0 ? `${squares.length} on ${squareName(problem, at(squares, squares.length - 1))}` : "";
}

function Runner({ place }: { place: number }): VNode {
  const [{ name, rule }, race] = [METHODS[place] as (typeof METHODS)[0], racing.result.value];
  const lane = race?.lanes[place];
  return (
    <section class="lane" aria-label={name}>
      <h2>{name}</h2>
      <Board
        label={`${name}. Choose a square to start there`}
        scene={scenes[place] as (typeof scenes)[0]}
        actions={{ tap: startAt }}
        isSmall
      />
      <p class={lane?.tour ? "caption found" : "caption"} aria-live={running.value ? "off" : "polite"}>
        {race && lane && caption(race.problem, lane)}
      </p>
      <dl class="counters">
        <div>
          <dt>Visits</dt>
          <dd>{lane && grouped(lane.visits)}</dd>
        </div>
        <div>
          <dt>Backtracks</dt>
          <dd>{lane && grouped(lane.backtracks)}</dd>
        </div>
      </dl>
      <p class="aside rule">{rule}</p>
    </section>
  );
}

function Controls({ problem }: { problem: Problem }): VNode {
  const [race, size] = [racing.result.value, `${problem.rows},${problem.columns}`];
  const isListed =
    SIZES.includes(size) &&
    problem.holes.length === 0 &&
    problem.layers === 1 &&
    !problem.isHexagonal &&
    problem.leapers.join() === "1,2";
  const isTextbook = size === "6,6" && !problem.open && problem.start?.join() === "2,3";
  const sizes = [...SIZES.map((each) => [each, each.replace(",", " × ")] as const), TEXTBOOK];
  const resize = async (chosen: string): Promise<void> => {
    if (chosen === TEXTBOOK[0]) change(await ask("parse", "size(6). start(2,3)."));
    else change(withOpen(await ask("parse", `size(${chosen}). start(1,1).`), problem.open));
  };
  return (
    <section class="card controls" aria-label="Controls">
      <div class="row unbroken">
        <IconButton icon="restart" label="Start again" onClick={restart} />
        <IconButton icon="back" label="One step back" isOff={race?.step === 1} onClick={() => stepBy(-1)} />
        <Button isMain icon={running.value ? "pause" : "play"} onClick={running.value ? pause : run}>
          {running.value ? "Pause" : "Run"}
        </Button>
        <IconButton icon="forward" label="One step on" isOff={race && isOver(race.lanes)} onClick={() => stepBy(1)} />
      </div>
      <Speed speed={speed} fastest={Infinity} />
      <Select
        label="Board"
        value={isListed ? (isTextbook ? TEXTBOOK[0] : size) : ""}
        options={isListed ? sizes : [["", `Your own, ${sizeName(problem)}`], ...sizes]}
        onChange={resize}
      />
      <KindOfTour open={problem.open} onChange={(open) => change(withOpen(problem, open))} />
      <UndoRedo history={history} />
    </section>
  );
}

function Learn(): VNode {
  const now = shared.value;
  if (!now) return <div class="race" />;
  return (
    <div class="race">
      <p class="lead">
        {now.title || "Three ways to search for a tour, one step each at a time. Tap a square to start there."}
      </p>
      <div class="lanes">
        {METHODS.map(({ id }, place) => (
          <Runner key={id} place={place} />
        ))}
      </div>
      <Controls problem={now.problem} />
      {!running.value && <Outcome task={racing} doing="Searching" label="Search" />}
      <dl class="card rules">
        {METHODS.flatMap(({ name, rule }) => [<dt key={name}>{name}</dt>, <dd key={rule}>{rule}</dd>])}
      </dl>
    </div>
  );
}

function offers(): Offer[] {
  const { problem, lanes } = racing.result.value ?? {};
  if (!problem || !lanes) return [];
  const tours = METHODS.flatMap(({ id, name }, place): Offer[] => {
    const route = lanes[place]?.tour;
    return route
      ? [{ heading: `${name}: the tour`, name: id, subject: { tour: { problem, route } }, formats: NOTATIONS }]
      : [];
  });
  const formats = METHODS.map(({ id, name }) => [name, id, "html"] as const);
  const page = {
    heading: "A page that plays the first 100,000 steps",
    name: "search",
    subject: { search: problem },
    axes: axesOf(problem),
    formats,
  };
  return [page, ...tours, problemOffer(problem)];
}

export const learn: Part = {
  View: Learn,
  link: linkOf("learn", shared),
  title: computed(() => shared.value?.title ?? ""),
  recall: () => kept("tab", "learn"),
  async open(call, wanted) {
    const { problem, title } = wanted ?? { problem: await call("parse", "size(5). open. start(1,3)."), title: "" };
    if (areaOf(problem) > MOST_SQUARES) throw refusal("this board is too large to watch: the limit is 2,500 squares");
    history.push({ problem, title });
  },
  offers,
  undo: history.undo,
  redo: history.redo,
  leave: pause,
};

import { ask } from "./pool";

const MS_AFTER_OPENING = 200;
const SIDE = 80;
/** The percentages of given moves and of holes. */
const SHARES = [
  [10, 0],
  [10, 20],
  [40, 0],
  [25, 30],
  [2, 20],
  [60, 0],
] as const;

/**
 * A browser compiles each function of the engine when it is first called, and optimises it only once it has run for a
 * while. So a first large answer would take ten times as long as later ones, unless something like it is solved before.
 */
export function warmUp(): void {
  const practise = async (): Promise<void> => {
    for (const [round, [given, holes]] of SHARES.entries()) {
      await ask("solve", await ask("generate", SIDE, given, holes, round), undefined);
    }
  };
  // Whatever goes wrong here goes wrong again in work that can report it.
  setTimeout(() => practise().catch(() => undefined), MS_AFTER_OPENING);
}

import { ask } from "./pool";

const MS_AFTER_OPENING = 200;
const ROUNDS = 4;

/**
 * A browser compiles each function of the engine when it is first called, and optimises it only once it has run for a
 * while. So a first large answer would take ten times as long as later ones, unless something like it is solved before.
 */
export function warmUp(): void {
  const practise = async (): Promise<void> => {
    const problem = await ask("parse", "size(80). forbidden(9,9..12). givenmove(1,1,2,3;30,30,31,32;60,20,62,21).");
    for (let round = 0; round < ROUNDS; round++) await ask("solve", problem, String(round));
  };
  // Whatever goes wrong here goes wrong again in work that can report it.
  setTimeout(() => practise().catch(() => undefined), MS_AFTER_OPENING);
}

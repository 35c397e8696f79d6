/** A name, and the facts. The page opens on the board of the first. */
export const EXAMPLES: readonly (readonly [string, string])[] = [
  ["The chessboard", "size(8)."],
  ["Two corners missing", "size(8). forbidden(1,8;8,1)."],
  ["Moves that must be made", "size(8). givenmove(7,5,8,7). givenmove(1,7,3,6)."],
  ["A trap in the corner", "size(8). givenmove(2,3,4,4). givenmove(4,4,3,2)."],
  ["Small enough to count", "size(6)."],
  ["A cross", "size(8). forbidden(1..2,1..2;1..2,7..8;7..8,1..2;7..8,7..8)."],
  ["Round a torus", "size(5,7). surface(torus)."],
  ["In a box", "size(2,3,4)."],
  ["The zebra", "size(10). leaper(2,3)."],
  ["A million squares", "size(1000). givenmove(500,500,501,502)."],
];

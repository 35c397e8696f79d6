/** A name, the facts, and any goal to be sought at once. The page opens on the board of the first. */
export const EXAMPLES: readonly (readonly [string, string, string?])[] = [
  ["The chessboard", "size(8)."],
  ["Two corners missing", "size(8). forbidden(1,8;8,1)."],
  ["Moves that must be made", "size(8). givenmove(7,5,8,7). givenmove(1,7,3,6)."],
  ["A trap in the corner", "size(8). givenmove(2,3,4,4). givenmove(4,4,3,2)."],
  ["Small enough to count", "size(6)."],
  ["A cross", "size(8). forbidden(1..2,1..2;1..2,7..8;7..8,1..2;7..8,7..8)."],
  ["A semi-magic tour", "size(8). semimagic."],
  ["The longest uncrossed tour", "size(8). uncrossed.", "most squares"],
  ["The corners in turn", "size(8). waypoint(1,1,1). waypoint(8,8,2). waypoint(1,8,3). waypoint(8,1,4)."],
  ["The shortest way", "size(8). start(8,1). end(1,8).", "fewest squares"],
  ["Round a torus", "size(5,7). surface(torus)."],
  ["In a box", "size(2,3,4)."],
  ["The zebra", "size(10). leaper(2,3)."],
  ["A million squares", "size(1000). givenmove(500,500,501,502)."],
];

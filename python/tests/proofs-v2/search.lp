size(5).
open.
clue(3,3,5).
clue(1,1,13).
clue(1,5,17).
clue(5,5,21).

size(8).
open.
clue(1,1,5).
clue(8,8,9).

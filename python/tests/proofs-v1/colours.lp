size(3,5).
open.

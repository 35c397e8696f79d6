size(8).
givenmove(2,3,4,4).
givenmove(4,4,3,2).

size(6).
symmetry(quarter).
givenmove(1,1,2,3).
givenmove(5,2,6,4).
givenmove(1,5,3,4).
givenmove(6,5,4,6).
givenmove(2,6,4,5).

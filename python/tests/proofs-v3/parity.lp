size(8).
symmetry(quarter).

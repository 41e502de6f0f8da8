"""What solvers and players are built from: compiling and its cache, heaps, hashing, networks."""

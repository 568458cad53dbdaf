"""FIDE's report file, to and from the rows. `pairing.trf` reads and writes its text."""

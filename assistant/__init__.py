"""Casefile: a Cluedo notebook and virtual game."""

import os

# NumPy's own threads would fight the server's. This must be set before NumPy loads.
for _library in ("OPENBLAS", "OMP", "MKL"):
    os.environ.setdefault(f"{_library}_NUM_THREADS", "1")

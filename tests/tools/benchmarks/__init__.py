import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the box sets it, before numpy is loaded

MISSED = 3  # the exit code of a benchmark that ran to its end, with a figure beyond its limit

import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the box sets it, before numpy is loaded

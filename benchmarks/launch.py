"""RESULT COMMAND...: runs the command, and writes its seconds and peak kilobytes to RESULT.

A child inherits its parent's peak memory, so the measured command needs a parent as small as this.
"""

import os
import sys
import time

start = time.perf_counter()
_, status, usage = os.wait4(os.spawnv(os.P_NOWAIT, sys.argv[2], sys.argv[2:]), 0)
with open(sys.argv[1], "a") as result:
    print(time.perf_counter() - start, usage.ru_maxrss, file=result)
sys.exit(status != 0)

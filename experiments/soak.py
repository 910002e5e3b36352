"""Memory over 20 minutes of a live monitor, with its log, on signals that keep changing."""

import resource
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from gnuradio import blocks, gr, modclass
from saving import save

RATE = 1e6
MINUTES = 20


def resident_mb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        flowgraph, monitor = gr.top_block(), modclass.monitor(RATE, 915e6, live=True)
        flowgraph.connect(
            modclass.signal_source(signals=6, dwell=1 << 18), blocks.throttle(gr.sizeof_gr_complex, RATE), monitor
        )
        flowgraph.msg_connect(monitor, "results", modclass.log_sink(log := Path(folder, "signals.jsonl")), "results")
        flowgraph.start()
        memory = []
        for _ in range(MINUTES):
            time.sleep(60)
            memory.append(resident_mb())
        flowgraph.stop()
        flowgraph.wait()
        logged = len(log.read_text().splitlines())
    save(
        "soak",
        {
            "MB by minute": memory,
            "growth": max(memory) / memory[0] - 1,
            "signals": logged,
            "samples": monitor.detector.samples(),
        },
    )

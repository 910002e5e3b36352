"""Each case runs in a process of its own, so that a crash or a hang fails one test and not the run."""

import subprocess
import sys
from pathlib import Path

import pytest

PRELUDE = """
import gc, time
from gnuradio import blocks, gr, modclass
from harness import *
from reference import *

iq = on_air(200_000, ("QPSK", 50_000, 100_000, 0.2, 10))
heard = []

def build(live, callback=heard.append, repeat=True):
    flowgraph, samples = gr.top_block(), source(iq, repeat=repeat)
    flowgraph.connect(samples, modclass.monitor(RATE, live=live, callback=callback))
    flowgraph.connect(samples, modclass.classifier_sink(live=live, callback=callback))
    flowgraph.connect(samples, *image_chain(), modclass.classifier_sink(input="image", live=live, callback=callback))
    flowgraph.connect(samples, modclass.label_gate(RATE, "QPSK"), blocks.null_sink(gr.sizeof_gr_complex))
    return flowgraph

def hears_more():
    count = len(heard)
    wait_until(lambda: len(heard) > count)
"""
CASES = {
    "start and stop": """
flowgraph = build(live)
for cycle in range(200):
    flowgraph.start()
    hears_more() if cycle % 40 == 39 else time.sleep(0.001 * (cycle % 3))
    flowgraph.stop()
    flowgraph.wait()
""",
    "lock and unlock": """
flowgraph = build(live)
flowgraph.start()
for _ in range(20):
    flowgraph.lock()
    flowgraph.unlock()
    hears_more()
flowgraph.stop()
flowgraph.wait()
""",
    "garbage collection": """
flowgraph = build(live, repeat=False)
gc.collect()
modclass.normalizer(8)
gc.collect()
run(flowgraph)
assert "QPSK" in {each.label for each in heard}
del flowgraph
gc.collect()
modclass.normalizer(8)
gc.collect()
assert not any(isinstance(each, modclass.label_gate) for each in gc.get_objects())
""",
    "an exception in the callback": """
def fail(signal):
    heard.append(signal)
    raise RuntimeError("the user's own")

run(build(live, fail, repeat=False))
assert len(heard) == 1 + len(iq) // 4096 + len(iq) // 32768 + 1  # The rest fills a last image.
""",
}


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize("case", CASES)
def test_no_hang_and_no_crash(case, live):
    script = f"live = {live}\n{PRELUDE}{CASES[case]}"
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=Path(__file__).parent, capture_output=True, text=True, timeout=400
    )
    assert done.returncode == 0, done.stderr[-3000:]

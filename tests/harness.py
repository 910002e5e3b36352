"""Running flowgraphs and the command, with a limit on time."""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path

import numpy as np
import pmt
import pytest
from gnuradio import blocks, gr, modclass

ROOT = Path(__file__).parents[1]
RELEASED = ROOT / "tests/released/0.1.0"
COMMAND = Path(sys.executable).with_name("modclass")
TIMEOUT = 300


def run(flowgraph):
    """Fails, and does not hang, if the flowgraph does not end by itself."""
    runner = threading.Thread(target=flowgraph.run, daemon=True)
    runner.start()
    runner.join(TIMEOUT)
    if runner.is_alive():
        flowgraph.stop()
        pytest.fail("the flowgraph did not end")


def wait_until(condition):
    deadline = time.monotonic() + TIMEOUT
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)


def source(iq, tags=(), repeat=False):
    return blocks.vector_source_c(np.asarray(iq), repeat, 1, list(tags))


def tag(offset, key, value):
    made = gr.tag_t()
    made.offset, made.key = offset, pmt.intern(key)
    made.value = (
        pmt.make_tuple(pmt.from_uint64(value[0]), pmt.from_double(value[1])) if key == "rx_time" else pmt.to_pmt(value)
    )
    return made


def stored(debug):
    return [debug.get_message(index) for index in range(debug.num_messages())]


def messages(*chain, port):
    flowgraph, debug = gr.top_block(), blocks.message_debug()
    flowgraph.connect(*chain)
    flowgraph.msg_connect(chain[-1], port, debug, "store")
    run(flowgraph)
    return stored(debug)


def results(*chain):
    """What the last block of a chain sends on its port `results`."""
    return [modclass.read_result(pdu) for pdu in messages(*chain, port="results")]


def log_of(samples, monitor, path):
    flowgraph = gr.top_block()
    flowgraph.connect(samples, monitor)
    flowgraph.msg_connect(monitor, "results", modclass.log_sink(path), "results")
    run(flowgraph)


def finals(signals):
    return sorted((each for each in signals if each.final), key=lambda each: (each.sample_start, each.offset_hz))


def boxes(signals):
    return [
        (each.label, each.sample_start, each.sample_count, each.offset_hz, each.bandwidth_hz)
        for each in finals(signals)
    ]


def image_chain():
    return modclass.normalizer_cc(), modclass.stft(256, 256), modclass.spectrogram_image(256, 128)


def command(*arguments, status=0, stdin=None, prefix=(), cwd=None):
    """Standard output, and the lines of standard error."""
    done = subprocess.run(
        [*prefix, COMMAND, *map(str, arguments)], input=stdin, capture_output=True, timeout=TIMEOUT, cwd=cwd
    )
    assert done.returncode == status, done.stderr.decode()
    return done.stdout.decode(), done.stderr.decode().splitlines()


def records(output):
    return [json.loads(line) for line in output.splitlines()]


def compile_flowgraphs(paths, folder):
    environment = os.environ | {"GRC_BLOCKS_PATH": f"{sys.prefix}/share/gnuradio/grc/blocks", "HOME": str(folder)}
    done = subprocess.run(
        [sys.executable, shutil.which("grcc"), "-o", folder, *paths], env=environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr


def without_network():
    """Opening a UHD or Soapy device broadcasts, so that is done in a network namespace of its own."""
    prefix = ["unshare", "--map-root-user", "--net"]
    if subprocess.run([*prefix, "true"], capture_output=True).returncode:
        pytest.skip("cannot make a network namespace here")
    return prefix


def trained(folder, frames, **keys):
    """A model of 64 samples from a recipe's keys, as it comes back from its folder."""
    from gnuradio.modclass.common import schema
    from gnuradio.modclass.training.recipe import Recipe
    from gnuradio.modclass.training.shards import Workshop
    from gnuradio.modclass.training.trainer import train

    usual = {
        "input": {"kind": "iq", "samples": 64},
        "data": {"files": [str(frames)], "held_out": 0.2},
        "schedule": {"epochs": 4, "batch": 32, "learning_rate": 0.005},
    }
    model, _ = train(schema.build(Recipe, usual | keys, "recipe"), Workshop(folder.with_name("work")))
    model.save(folder)
    return modclass.load_model(folder)


def accuracy_in_a_flowgraph(model, frames, **settings):
    sink = modclass.classifier_sink(model, frame_size=frames.iq.shape[1], **settings)
    return np.mean([each.label for each in results(source(frames.iq.ravel()), sink)] == frames.label)

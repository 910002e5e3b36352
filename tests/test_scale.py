"""Real workers, on loopback."""

import os
import re
import subprocess
import sys
from contextlib import ExitStack

import distributed
import pytest
import torch
from harness import COMMAND, TIMEOUT, command, wait_until, without_network
from reference import on_air

LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
LOOPBACK_UP = """
import fcntl, os, socket, struct, sys
fcntl.ioctl(socket.socket(), 0x8914, struct.pack("16sH22x", b"lo", 0x41))
os.execv(sys.argv[1], sys.argv[1:])
"""
EACH_RANK = """
import os, sys, torch
from gnuradio.modclass.cli import main
from gnuradio.modclass.training import trainer

def keeping(*given, train=trainer.train):
    model, accuracy = train(*given)
    torch.save(model.network.state_dict(), f"rank{os.environ['RANK']}.pt")
    return model, accuracy

if __name__ == "__main__":
    trainer.train = keeping
    main()
"""
RECIPE = """
architecture: small_kernel_cnn
labels: [NOISE, FM]
input: {kind: iq, samples: 256}
data:
  examples: 800
  shard: 200
  held_out: 0.2
  sources: [{samples: [256, 256], conditions: {snr_db: [15, 20], impaired: 0, bursts: 0}}]
schedule: {epochs: 3, batch: 32}
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A client, and the workers' processes by name. They run in another folder than the command."""
    folder = tmp_path_factory.mktemp("cluster")
    with ExitStack() as stack:

        def start(*arguments):
            asked = [sys.executable, "-m", "dask", *arguments, *LOCAL, "--scheduler-file", "address.json"]
            process = stack.enter_context(subprocess.Popen(asked, cwd=folder, stderr=subprocess.DEVNULL))
            stack.callback(process.kill)
            return process

        start("scheduler", "--port", "0")
        workers = {name: start("worker", "--no-nanny", "--nthreads", "1", "--name", name) for name in "ab"}
        client = stack.enter_context(distributed.Client(scheduler_file=folder / "address.json", timeout=TIMEOUT))
        client.wait_for_workers(2, TIMEOUT)
        yield client, workers


def test_a_cluster_gives_what_one_process_gives_even_when_a_worker_is_killed(cluster, tmp_path):
    client, workers = cluster
    for seed in range(24):
        bursts = ("QPSK", 10_000 + seed, 200_000, 0.2, 10), ("2FSK", 50_000, 30_000, -0.01 * seed - 0.1, 20)
        on_air(300_000, *bursts, seed=seed).tofile(tmp_path / f"{seed}_915M_1000k.cf32")
    asked = ["classify", "absent.cf32", *sorted(file.name for file in tmp_path.iterdir()), "--json"]
    alone = command(*asked, status=1, cwd=tmp_path)
    assert alone[0].count("\n") == 48

    asked += ["--scheduler", client.scheduler.address]
    assert command(*asked, status=1, cwd=tmp_path) == alone
    assert min(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0

    with subprocess.Popen(
        [COMMAND, *asked], cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as running:
        wait_until(lambda: all(client.processing().values()))
        workers["a"].kill()
        output, errors = running.communicate(timeout=TIMEOUT)
    assert (output, errors.splitlines()) == alone


@pytest.mark.skipif("+debian" in torch.__version__, reason="built without libuv, which torchrun needs")
def test_both_ranks_end_with_the_same_weights(tmp_path):
    """torchrun listens on every address, so it gets a network of its own."""
    (tmp_path / "each_rank.py").write_text(EACH_RANK)
    (tmp_path / "recipe.yaml").write_text(RECIPE)
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1"]
    training = ["each_rank.py", "train", "recipe.yaml", "--out", "model", "--workers=1"]
    output = subprocess.check_output(
        [*without_network(), sys.executable, "-c", LOOPBACK_UP, *torchrun, *training],
        cwd=tmp_path,
        env=os.environ | {"GLOO_SOCKET_IFNAME": "lo"},
        text=True,
        timeout=TIMEOUT,
    )
    (accuracy,) = re.findall(r"held-out examples: ([\d.]+)%", output)
    assert float(accuracy) > 95
    first, second = (torch.load(tmp_path / f"rank{rank}.pt") for rank in range(2))
    torch.testing.assert_close(first, second, rtol=0, atol=0)
    assert (tmp_path / "model/model.yaml").exists()

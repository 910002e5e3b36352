"""Prints the table of docs/speed.md: `python benchmarks/run.py [NAME...]`. Use an idle machine."""

import os
import sys

# The ResNet's buffers are so large that malloc would hand them back to the kernel after every batch, which halves
# its speed. This gives it its best.
GENEROUS_HEAP = {"MALLOC_MMAP_THRESHOLD_": str(1 << 30), "MALLOC_TRIM_THRESHOLD_": str(1 << 30)}


def main() -> None:
    if not GENEROUS_HEAP.items() <= os.environ.items():
        os.execve(sys.executable, [sys.executable, *sys.argv], os.environ | GENEROUS_HEAP)
    for name in GENEROUS_HEAP:  # The commands that are timed run as a user's would.
        del os.environ[name]

    from blocks_alone import normalizer, stft
    from command import jobs, large_files, start
    from display import display
    from formats import formats
    from frames import frames
    from images import images
    from survey import survey
    from wideband import latency, monitor, systems

    everything = {
        each.__name__: each
        for each in (
            stft,
            normalizer,
            frames,
            monitor,
            systems,
            latency,
            display,
            images,
            start,
            large_files,
            formats,
            jobs,
            survey,
        )
    }
    if unknown := set(sys.argv[1:]) - set(everything):
        sys.exit(f"no benchmark {unknown.pop()}; there are {', '.join(everything)}")
    print("| What | Ours | Baseline | Ratio |\n| --- | --- | --- | --- |")
    for name in sys.argv[1:] or everything:
        everything[name]()


if __name__ == "__main__":
    main()

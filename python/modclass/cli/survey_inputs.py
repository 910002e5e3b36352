"""Feeding a survey from logs and from recordings. A file that fails does not stop the rest."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from ..batch.task import Outcome
from ..errors import ModclassError, cause_of
from ..recordings import Overrides, Recording
from ..recordings.log_reader import Damage, logged_in
from ..recordings.sigmf_metadata import pair_of
from ..signals import Signal
from ..survey import Survey
from .batch import Batch, Job, Outputs
from .console import complain, progress


def add_log(survey: Survey, name: str) -> bool:
    """Whether it is one."""
    damage = Damage()
    if (records := logged_in(name, damage)) is None:
        return False
    for record in records:
        survey.add(record, record.file)
    if damage.count:
        complain(f"{name}: left out {damage.count} that could not be read, beginning with {damage.first}")
    return True


def add_logs(survey: Survey, names: Sequence[str], is_stdin_raw: bool) -> tuple[list[str], bool]:
    """Gives the names that are not those of logs, and whether all of the rest were read."""
    others, logs, succeeded = [], set(), True
    with progress() as report:
        for done, name in enumerate(names):
            report("Reading", done, len(names))
            if (path := Path(name).absolute()) in logs:
                continue
            try:
                if (name == "-" and is_stdin_raw) or not add_log(survey, name):
                    others.append(name)
                    continue
            except (ModclassError, OSError) as error:
                complain(f"{name}: {cause_of(error).removeprefix(f'{Path(name)}: ')}")
                succeeded = False
            logs.add(path)
    # A glob also gives the samples that were saved beside a log.
    return [name for name in others if pair_of(Path(name).absolute())[0] not in logs], succeeded


class Recordings(Batch):
    def __init__(self, survey: Survey, files: Sequence[str], overrides: Overrides, systems: Path | None) -> None:
        self.survey = survey
        super().__init__(files, overrides, Outputs(), systems)

    def printer_for(self, recording: Recording) -> Callable[[Signal], None]:
        return partial(self.survey.add, source=recording.name)

    def finish(self, job: Job, found: Outcome) -> None:
        super().finish(job, found)
        self.survey.conclude(job.recording.name, found.recorded)

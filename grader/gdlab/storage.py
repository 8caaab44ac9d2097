"""Write files so that an interruption never leaves one half written."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """A scratch folder whose files move into `folder` only if the block finishes."""
    folder.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=".unfinished-", dir=folder))
    try:
        yield scratch
        for here, _, names in os.walk(scratch, topdown=False):
            destination = folder / Path(here).relative_to(scratch)
            destination.mkdir(parents=True, exist_ok=True)
            for name in names:
                Path(here, name).replace(destination / name)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def write_private(path: Path, data: bytes) -> None:
    """Create a file that only its owner can read."""
    path.touch(0o600, exist_ok=False)
    path.write_bytes(data)

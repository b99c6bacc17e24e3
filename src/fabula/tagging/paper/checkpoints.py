"""Where checkpoints lie. `progress` writes and reads them."""

from contextlib import suppress
from pathlib import Path


def checkpoint_in(folder: Path, digest: str) -> Path:
    return folder / f"run-{digest[:16]}.safetensors"


def clear_checkpoints(folder: Path) -> None:
    """Remove them, the drafts that a kill left, and the folder if it holds nothing else."""
    name = checkpoint_in(folder, "?" * 16).name
    with suppress(OSError):
        for file in [*folder.glob(name), *folder.glob(f".{name}.*.part")]:
            file.unlink()
        folder.rmdir()

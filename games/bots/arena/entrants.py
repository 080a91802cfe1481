"""Finding a bot by the name that the command line gives it."""

import importlib.util
import sys
import traceback
from functools import cache, partial
from pathlib import Path
from types import ModuleType

from games.bots.roster import BOTS, Bot


class BadEntrant(Exception):
    pass


def is_house_bot(name: str) -> bool:
    return name.strip().lower() in BOTS


def load(name: str) -> Bot:
    """A house bot, `hard` with the weights of `file.npz`, or `path/to/file.py:function`."""
    if is_house_bot(name):
        return BOTS[name.strip().lower()]
    if name.strip().endswith(".npz"):
        return _retrained(Path(name.strip()).expanduser())
    file, _, function = name.strip().rpartition(":")
    if not file or not function.isidentifier():
        raise BadEntrant(
            f"There is no bot {name!r}; choose from {', '.join(BOTS)} or path/to/file.py:function."
        )
    bot: Bot | None = getattr(_module(Path(file).expanduser().resolve()), function, None)
    if not callable(bot):
        raise BadEntrant(f"{file} has no function {function!r}.")
    return bot


@cache
def _retrained(path: Path) -> Bot:
    # Imported late, so that a series without `hard` does not wait for numpy.
    from games.bots.hard.network import BadWeights, Network
    from games.bots.hard.player import decide

    try:
        return partial(decide, network=Network.load(path))
    except BadWeights as error:
        raise BadEntrant(error) from None


@cache
def _module(path: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"entrant_{len(_folders)}", path)
    if spec is None or spec.loader is None or not path.is_file():
        raise BadEntrant(f"There is no Python file {path}.")
    _look_beside(path)
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise BadEntrant(f"{path} cannot be loaded.\n{blame(error)}") from None
    return module


_folders: list[Path] = []


def _look_beside(path: Path) -> None:
    """Import from this folder first. Two versions of a bot often name their modules alike."""
    for name, module in [*sys.modules.items()]:
        top = name.partition(".")[0]
        file = Path(getattr(module, "__file__", None) or "")
        if top != "games" and any(
            folder != path.parent
            and (file == folder / f"{top}.py" or file.is_relative_to(folder / top))
            and ((path.parent / f"{top}.py").exists() or (path.parent / top).is_dir())
            for folder in _folders
        ):
            del sys.modules[name]
    _folders.append(path.parent)
    sys.path.insert(0, str(path.parent))


def blame(error: BaseException) -> str:
    """The traceback, from the bot's own code on."""
    frames = error.__traceback__ and error.__traceback__.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()

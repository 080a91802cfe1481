"""Child processes that never outlive their parent, even when it is killed outright."""

import os
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NoReturn

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@dataclass
class Child:
    """A function in a forked process, which shares the code that the parent has already loaded."""

    name: str
    run: Callable[[], object]
    keeps: Collection[int] = ()
    stop_signal: signal.Signals = signal.SIGTERM
    orphan_signal: signal.Signals = signal.SIGKILL
    pid: int | None = field(default=None, init=False)

    def start(self) -> None:
        sys.stdout.flush()
        # Until the child has reset them, a signal would run the parent's handlers in it.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        self.pid = os.fork()
        if self.pid == 0:
            self._become()
        # The guard waits on a pipe that only this process writes to, so it wakes when we end.
        wait_then_kill = f"read _; kill -s {self.orphan_signal.name[3:]} -- -{self.pid}"
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", wait_then_kill],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def is_running(self) -> bool:
        if self.pid is None:
            return False
        # The error means that a stop signal interrupted the call that saw the child end.
        with suppress(ChildProcessError):
            if os.waitpid(self.pid, os.WNOHANG)[0] == 0:
                return True
        self.pid = None
        # Ends whatever the child left behind, such as a worker's pool.
        self._guard.communicate()
        return False

    def send(self, number: signal.Signals) -> None:
        if self.is_running() and self.pid:
            os.kill(self.pid, number)

    def _become(self) -> NoReturn:
        status = 1
        try:
            # In its own session, a Ctrl-C reaches only the parent, which stops things in order.
            os.setsid()
            signal.set_wakeup_fd(-1)
            for number in (*STOP_SIGNALS, signal.SIGCHLD):
                signal.signal(number, signal.SIG_DFL)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
            self._let_go_of_files()
            self.run()
            status = 0
        except SystemExit:
            pass
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(status)

    def _let_go_of_files(self) -> None:
        # The parent's locks and pipes must end with it. Their numbers stay taken, since Python
        # objects here still name them.
        nothing = os.open(os.devnull, os.O_RDWR)
        for number in {int(name) for name in os.listdir("/dev/fd")} - {1, 2, nothing, *self.keeps}:
            with suppress(OSError):
                os.dup2(nothing, number, inheritable=number == 0)


def stop(children: Collection[Child], patience: float) -> None:
    """Ask the children to end, and kill those that have not done so in time."""
    for child in children:
        child.send(child.stop_signal)
    give_up = time.monotonic() + patience
    while running := [child for child in children if child.is_running()]:
        if time.monotonic() > give_up:
            for child in running:
                child.send(signal.SIGKILL)
        time.sleep(0.02)

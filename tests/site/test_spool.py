from concurrent.futures import ThreadPoolExecutor
from queue import Empty

from kombu import Connection


def channel(folder):
    options = {"folder": str(folder)}
    return Connection(transport="kittens_site.spool:Transport", transport_options=options).channel()


def test_racing_workers_get_each_message_whole_and_once(tmp_path):
    def take():
        taken, reader = [], channel(tmp_path)
        while True:
            finished = writing.done()
            try:
                taken.append(reader._get("play")["number"])
            except Empty:
                if finished:
                    return taken

    def write():
        writer = channel(tmp_path)
        for number in range(200):
            writer._put("play", {"number": number, "padding": "x" * 20_000})

    with ThreadPoolExecutor(3) as threads:
        writing = threads.submit(write)
        first, second = threads.submit(take), threads.submit(take)
    assert sorted(first.result() + second.result()) == list(range(200))

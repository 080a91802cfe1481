import gzip

from tests.fixtures.service import get

SHEET = "/static/web/css/page.css"


def test_text_is_compressed_for_clients_that_ask(client):
    plain = client.get(SHEET)
    packed = client.get(SHEET, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(packed.getvalue()) == plain.getvalue()


def test_a_compressed_file_is_not_sent_again_while_it_is_unchanged(server):
    first = get(server.url + SHEET)
    assert first.headers["Content-Encoding"] == "gzip"
    again = get(server.url + SHEET, headers={"If-None-Match": first.headers["ETag"]})
    assert again.status_code == 304

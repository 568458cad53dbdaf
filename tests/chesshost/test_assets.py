import gzip
import hashlib
import re

from django.template import Context, Template
from django.templatetags.static import static

from tests.chesshost.processes import ROOT

STYLES = (ROOT / "static/chesshost.css").read_bytes()


def test_a_url_names_the_content_and_is_cached_for_a_year(client):
    url = static("chesshost.css")
    response = client.get(url, headers={"Accept-Encoding": "gzip, br"})
    assert url.endswith(hashlib.sha256(STYLES).hexdigest()[:10])
    assert response["Cache-Control"] == "public, max-age=31536000, immutable"
    assert response["Content-Type"].startswith("text/css")
    assert response["Vary"] == "Accept-Encoding"
    assert int(response["Content-Length"]) == len(response.content)
    assert gzip.decompress(response.content) == STYLES


def test_another_versions_url_is_answered_but_not_kept(client, db):
    response = client.get("/static/chesshost.css?v=older")
    assert response["Cache-Control"] == "no-cache"
    assert response.getvalue() == STYLES


def test_the_live_script_brings_its_library_along(client):
    plain = client.get(static("live.js")).content
    assert plain.startswith(b"var Idiomorph")
    assert plain.endswith((ROOT / "static/live.js").read_bytes())
    zipped = client.get(static("live.js"), headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(zipped.content) == plain


def test_htmx_is_served_from_here_compressed(client):
    tag = Template("{% load django_htmx %}{% htmx_script %}").render(Context())
    response = client.get(re.search(r'src="(.*?)"', tag)[1], headers={"Accept-Encoding": "gzip"})
    assert "immutable" in response["Cache-Control"]
    assert b"htmx" in gzip.decompress(response.content)

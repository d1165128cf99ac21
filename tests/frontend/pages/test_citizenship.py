"""What browsers, launchers and chat apps ask of the site."""

import re
import struct
from pathlib import Path

from django.contrib.staticfiles import finders
from pytest_django.asserts import assertContains, assertNotContains

from games.race.options import Options
from games.rooms import actions


def size_of(address):
    image = Path(finders.find(address.partition("/static/")[2])).read_bytes()
    return "{}x{}".format(*struct.unpack_from(">16xII", image))


def test_the_site_is_installable(client):
    assertContains(client.get("/"), '<link rel="manifest" href="/manifest.webmanifest"')
    manifest = client.get("/manifest.webmanifest").json()
    assert (manifest["start_url"], manifest["display"]) == ("/", "standalone")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    assert all(size_of(icon["src"]) == icon["sizes"] for icon in manifest["icons"])


def test_a_race_link_has_a_preview_that_names_the_host_and_not_the_deal(client, host, settings):
    settings.PUBLIC_URL = "https://example.org"
    host.rename('Bjørn "B" <Åsen> & co')
    race = actions.create_race(host, Options(), 8_123_456_789)
    response = client.get(f"/r/{race.code}")
    preview = dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', response.text))

    assert preview["title"] == "Bjørn &quot;B&quot; &lt;Åsen&gt; &amp; co invites you to a race"
    assert preview["url"] == f"https://example.org/r/{race.code}"
    assert preview["image"].startswith("https://example.org/")
    assert size_of(preview["image"]) == "1200x630"
    assertNotContains(response, "8123456789")


def test_pages_are_compressed_and_allow_nothing_from_elsewhere(client):
    response = client.get("/", headers={"Accept-Encoding": "gzip"})
    assert response["Content-Encoding"] == "gzip"
    sources = {
        part
        for rule in response["Content-Security-Policy"].split("; ")
        for part in rule.split()[1:]
    }
    assert sources == {"'self'", "'none'"}


def test_the_scripts_catalogue_is_cached_for_good_under_an_address_of_its_own(client):
    page = client.get("/rules", headers={"Accept-Language": "nb"}).text
    response = client.get(re.search(r'src="(/i18n/[^"]+)"', page)[1])
    assertContains(response, "Omkamp")
    assert "immutable" in response["Cache-Control"]
    assertNotContains(client.get("/rules"), "/i18n/")

import pytest
from django.core.exceptions import ImproperlyConfigured

from server import service_urls
from server.redis_clients import is_cluster, node_urls


def test_each_node_of_a_clusters_url_gets_its_password_and_options():
    url = service_urls.redis("rediss+cluster://:a/b,c@d@one:7000,[::1]:7001/0?ssl_ca_certs=/ca")
    assert is_cluster(url)
    assert node_urls(url) == [
        f"rediss://:a%2Fb%2Cc%40d@{node}/0?ssl_ca_certs=/ca" for node in ("one:7000", "[::1]:7001")
    ]


@pytest.mark.parametrize("address", ["", "one:7000,", "one:7000/2", "one:port"])
def test_a_bad_clusters_url_is_refused(address):
    with pytest.raises(ImproperlyConfigured, match=r"redis\+cluster://:PASSWORD"):
        service_urls.redis(f"redis+cluster://{address}")

from django.apps import AppConfig
from django.core import checks

from server.redis_durability import check_supplied_redis


class ServerConfig(AppConfig):
    name = "server"

    def ready(self) -> None:
        checks.register(check_supplied_redis, "redis", deploy=True)

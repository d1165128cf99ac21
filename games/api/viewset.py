from typing import Any

from rest_framework import viewsets


class ViewSet(viewsets.ViewSet):
    def __init__(self, *, schema: object = None, **kwargs: Any) -> None:
        # An action's schema is a class, which would hold on to its latest view and request.
        # drf-spectacular finds it on the action anyway.
        super().__init__(**kwargs)

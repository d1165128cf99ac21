from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from games.api.schema import DEAL_IN_PATH, VARIANT_IN_PATH
from games.links import absolute_url
from leaderboard import boards
from leaderboard.api.serializers import DealBoardSerializer, PagingSerializer, ResultsSerializer
from leaderboard.ranking import read_page


class DealBoardView(APIView):
    @extend_schema(
        parameters=[VARIANT_IN_PATH, DEAL_IN_PATH, PagingSerializer], responses=ResultsSerializer
    )
    def get(self, request: Request, **path: str) -> Response:
        """Each player's best win on a deal, by time."""
        deal = DealBoardSerializer.read(path)
        board = boards.fastest(deal["variant"], deal["number"])
        page = read_page(board, **PagingSerializer.read(request.query_params))
        here = absolute_url(request, request.get_full_path())
        next_url = page.next and replace_query_param(here, "after", str(page.next))
        return Response(ResultsSerializer({"results": page.rows, "next": next_url}).data)

from rest_framework.routers import SimpleRouter

from games.api import challenges, clubs, hints, hosting, imports, tournaments, views

router = SimpleRouter(trailing_slash=False, use_regex_path=False)
router.register("players", views.PlayerViewSet, "api-player")
router.register("deals", views.DealViewSet, "api-deal")
router.register("races", views.RaceViewSet, "api-race")
router.register("races", hosting.HostingViewSet, "api-hosting")
router.register("solo", views.SoloViewSet, "api-solo")
router.register("daily", views.DailyViewSet, "api-daily")
router.register("tournaments", tournaments.TournamentViewSet, "api-tournament")
router.register("games", views.GameViewSet, "api-game")
router.register("games", hints.HintViewSet, "api-hints")
router.register("games", challenges.ChallengingViewSet, "api-challenging")
router.register("challenges", challenges.ChallengeViewSet, "api-challenge")
router.register("imports", imports.ImportViewSet, "api-import")
router.register("clubs", clubs.ClubViewSet, "api-club")

urlpatterns = router.urls

"""The routes under /api, in a module for each subject."""

from aiohttp import web

from ...services import Services
from ..languages import Languages
from ..limits import Limiter
from .common import json_response, refusal_response
from .community import CommunityRoutes
from .cookie import CookieRoutes
from .duels import DuelRoutes
from .games import GameRoutes
from .players import PlayerRoutes
from .races import RaceRoutes
from .reference import ReferenceRoutes
from .tournaments import TournamentRoutes

__all__ = ["json_response", "refusal_response", "routes"]


def routes(services: Services, limiter: Limiter, languages: Languages) -> list[web.RouteDef]:
    kinds = (
        ReferenceRoutes,
        GameRoutes,
        RaceRoutes,
        DuelRoutes,
        TournamentRoutes,
        PlayerRoutes,
        CommunityRoutes,
        CookieRoutes,
    )
    return [route for kind in kinds for route in services.supply(kind)(limiter, languages).routes()]

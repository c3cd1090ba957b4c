"""A stored map picture, as it is served."""

from starlette.responses import PlainTextResponse, Response

from warband.core.errors import Refused
from warband.game.store import Store, StoreError


def picture_response(store: Store, picture: str) -> Response:
    try:
        content, media_type = store.picture(picture)
    except (StoreError, Refused) as error:
        return PlainTextResponse(str(error), 404)
    headers = {"Content-Security-Policy": "sandbox", "Cache-Control": "private, max-age=86400"}
    return Response(content, media_type=media_type, headers=headers)

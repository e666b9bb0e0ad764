from django.db import Error as DatabaseError
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign.web import outages

# These rows outgrow work_mem, so Postgres writes a small temporary file. That finds a full disk,
# also on another machine, and leaves no trace in any table or journal.
NEEDS_ROOM = "SELECT count(*) FROM generate_series(1, 4000)"


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL work_mem = '64kB'")
            cursor.execute(NEEDS_ROOM)
            cursor.execute("DELETE FROM django_migrations WHERE false")  # fails if read-only
    except DatabaseError as error:
        if not (outage := outages.report(error)):
            raise
        return HttpResponse(f"{outage.title}\n", content_type="text/plain", status=503)
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icons/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    app = {
        "name": "Sitch",
        "short_name": "Sitch",
        "description": "A live campaign tracker for Apocalypse World and its kin",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#121517",
        "theme_color": "#121517",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")

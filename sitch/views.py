from django.db import connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


@never_cache
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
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

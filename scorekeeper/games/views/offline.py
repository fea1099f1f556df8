"""What lets the site be installed, and opened with no signal."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.templatetags.static import static
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control


@cache_control(max_age=24 * 60 * 60)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icons/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    about = {
        "name": "Scorekeeper",
        "description": _("Keep the score of Oh Hell"),
        "start_url": "/",
        "display": "standalone",
        "background_color": "#faf6ea",
        "theme_color": "#14523a",
        "icons": [{**icon, "type": "image/png"} for icon in icons],
    }
    return JsonResponse(about, content_type="application/manifest+json")


@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root under a name that never changes, as browsers require."""
    script = (settings.ASSETS_DIR / "static" / "service-worker.js").read_bytes()
    return HttpResponse(script, "text/javascript")

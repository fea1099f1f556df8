from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scorekeeper.leagues.models import League


def is_sure(request: HttpRequest) -> bool:
    return "sure" in request.POST


def ask_first(
    request: HttpRequest, league: League, *, question: str, about: str, button: str, back: str
) -> HttpResponse:
    """Answer a form with a question. Its button sends the same form again, and `is_sure`."""
    sent = [(k, v) for k, v in request.POST.items() if k not in {"csrfmiddlewaretoken", "form_id"}]
    context = {"question": question, "about": about, "button": button, "back": back, "sent": sent}
    return render(request, "leagues/ask_first.html", {"league": league, **context})

import json
from typing import Any
from urllib.parse import urlencode

from django import template
from django.template.context import Context
from django.urls import reverse

register = template.Library()


@register.filter
def set_up_url(rules: dict[str, Any]) -> str:
    """Return the address of the set-up page with these rules chosen."""
    return f"{reverse('new-game')}?{urlencode({'rules': json.dumps(rules)})}"


@register.inclusion_tag("rulebook/parts/saved_buttons.html", takes_context=True)
def saved_rules_buttons(context: Context) -> dict[str, Any]:
    saved = context["request"].user.saved_rules.all()
    return {"saved": [(one.name, json.dumps(one.rules)) for one in saved]}


@register.simple_tag
def save_url(rules: dict[str, Any], name: str) -> str:
    return f"{reverse('save-rules')}?{urlencode({'rules': json.dumps(rules), 'name': name})}"

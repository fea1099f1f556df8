from uuid import uuid4

from django import template

register = template.Library()


@register.simple_tag
def form_id() -> str:
    return uuid4().hex
